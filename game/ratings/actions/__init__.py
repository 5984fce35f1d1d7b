"""What changes a rating. All of it runs under the lock `one_at_a_time`."""
