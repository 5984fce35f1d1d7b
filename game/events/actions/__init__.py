"""What changes an event. Locks are taken in one order: the event, its games, its members."""
