"""What changes a game."""
