"""The game socket."""
