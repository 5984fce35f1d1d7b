"""What may happen in a game: its terms, seats, clocks, offers and endings, as pure functions."""
