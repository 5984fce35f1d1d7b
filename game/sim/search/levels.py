"""What each level plays on a large board."""

from random import Random
from time import monotonic

from game.sim.opponents import Level, counting_candidates, random_candidates
from game.sim.position import Move, Position
from game.sim.search import loading


def needs_search(position: Position, level: Level) -> bool:
    """Whether the level would play weakly until `prepare` is done."""
    return level == "hard" or (level == "medium" and position.variant.shares_colours)


def large_board_move(position: Position, level: Level, rng: Random, seconds: float) -> Move:
    """A move in an unfinished game: a safe one, if there is any.

    `hard` searches for a fixed amount of work, so the same `rng` gives the same move
    unless `seconds` run out first. With no time it plays as `medium`. Until `prepare` is done,
    both count or, where colours are shared, play any safe move.
    """
    deadline = monotonic() + seconds
    moves = position.safe_moves()
    if level == "easy" or len(moves) < 2:
        return rng.choice(random_candidates(position))
    shares_colours = position.variant.shares_colours
    if loading.is_ready():
        from game.sim.search import strategy

        if level == "hard" and seconds > 0:
            return strategy.searched_move(position, rng, deadline)
        if shares_colours:
            return strategy.short_endgame_move(position, rng)
    return rng.choice(moves if shares_colours else counting_candidates(position))
