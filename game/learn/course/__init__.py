"""The course in words and pictures. The reader is always the player to move, in orange."""
