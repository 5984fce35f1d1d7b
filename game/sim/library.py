"""The few functions that docs/programmers/library.md adds to the rules and the solver."""

import math
from random import Random
from typing import get_args

from platformdirs import user_cache_path

from game.sim import search
from game.sim.classes import representatives
from game.sim.lines import Line
from game.sim.opponents import Level
from game.sim.position import IllegalMove, Move, Position
from game.sim.solver import TooLarge, Verdict, solver_for
from game.sim.variants import MOST_DOTS_SOLVED, BadVariant, Variant, variant_named

LEVELS: tuple[Level, ...] = get_args(Level)


def variant(name: str = "classic") -> Variant:
    """By its own name, or a board's id such as `7-avoid-triangle`. Raises `BadVariant`."""
    if not isinstance(name, str):
        raise BadVariant(f"A variant's name is text, not {name!r}. board() takes a number of dots.")
    return variant_named(name.strip().lower(), MOST_DOTS_SOLVED)


def analyse(position: Position) -> dict[Line, Verdict]:
    """The outcome of each free line for whoever draws it. Empty once the game is over."""
    return solver_for(position.variant).analyse(position)


def verdict(position: Position) -> Verdict:
    """The outcome of an unfinished position, for the player to move."""
    return solver_for(position.variant).verdict(position)


def positions(of: Variant) -> list[Position]:
    """One from each class of unfinished positions that differ only in the names of the dots."""
    return sorted(representatives(of), key=lambda position: position.ply)


def choose_move(position: Position, level: Level = "hard", rng: Random | None = None) -> Move:
    """The site's AI, with no time limit. The same `rng` gives the same move."""
    if level not in LEVELS:
        raise ValueError(f"The level is one of {', '.join(LEVELS)}, not {level!r}.")
    if position.is_over:
        raise IllegalMove("game_over")
    if level == "hard" and position.variant.dots == MOST_DOTS_SOLVED:
        raise TooLarge("On nine dots only easy and medium play.")
    if search.needs_search(position, level):
        search.prepare(user_cache_path("sixdots"), position.variant)
    return search.ai_move(position, level, rng or Random(), math.inf)
