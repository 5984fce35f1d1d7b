"""The page on which any small board is chosen, played and guessed at."""
