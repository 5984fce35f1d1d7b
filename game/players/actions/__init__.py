"""What changes a player."""
