"""The pages on which games are set up, played and listed."""
