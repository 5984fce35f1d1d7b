"""What each level plays on each board."""

from random import Random
from time import monotonic

from game.sim.opponents import (
    Level,
    counting_candidates,
    exact_move,
    medium_candidates,
    random_candidates,
)
from game.sim.position import Move, Position
from game.sim.search import loading
from game.sim.solver import Outcome


def needs_search(position: Position, level: Level) -> bool:
    """Whether the level would play weakly until `prepare` is done."""
    variant = position.variant
    if variant.has_exact_analysis:
        return False
    return level == "hard" or (level == "medium" and variant.shares_colours)


def needs_table(position: Position, level: Level) -> bool:
    """Whether the level asks `solver_for`."""
    return level == "hard" and position.variant.has_exact_analysis


def ai_move(position: Position, level: Level, rng: Random, seconds: float) -> Move:
    """A move in an unfinished game of any variant. Only a search looks at `seconds`."""
    variant = position.variant
    if variant.is_large:
        return large_board_move(position, level, rng, seconds)
    if not needs_search(position, level):
        return exact_move(position, level, rng)
    can_win_now = variant.goal == "make" and position.closing_moves()
    if can_win_now or not position.safe_moves() or not loading.is_ready(variant):
        return rng.choice(medium_candidates(position))
    from game.sim.search import eight_dots

    return eight_dots.searched_move(position, rng, monotonic() + seconds)


def proved_outcome(position: Position, move: Move) -> Outcome | None:
    """Of `hard`'s move on a board with no table. None unless it is proved that none does better."""
    variant, after = position.variant, position.play(*move)
    if ending := after.ending:
        if ending.loser is None:
            return "draw"
        return "loss" if ending.loser == position.turn else "win"
    if variant.is_large or not loading.is_ready(variant):
        return None
    from game.sim.search import eight_dots

    outcome = eight_dots.outcome_for(position.turn, after)
    is_best = outcome == "win" or outcome == eight_dots.outcome_for(position.turn, position)
    return outcome if is_best else None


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
