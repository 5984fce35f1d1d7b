"""The background work of a serving process."""
