"""What may happen in a match: seats, clocks and endings, as pure functions."""
