"""What is read about one player."""
