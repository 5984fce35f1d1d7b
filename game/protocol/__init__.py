"""The shapes of the messages that cross the socket."""
