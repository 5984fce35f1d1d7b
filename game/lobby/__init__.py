"""Finding an opponent: seeks and their pairing, blocks, the list of bots, and the lobby."""
