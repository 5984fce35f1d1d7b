"""What changes a group."""
