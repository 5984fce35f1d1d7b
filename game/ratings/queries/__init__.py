"""Reading ratings."""

from game.ratings.queries.current import ratings_of, why_unrated

__all__ = ["ratings_of", "why_unrated"]
