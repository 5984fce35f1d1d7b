"""Who wins a small board with perfect play, and from any position of it."""

from math import inf
from typing import TYPE_CHECKING

from game.sim.lines import Line
from game.sim.position import Position
from game.sim.solving.results import (
    WINNERS,
    Outcome,
    Progress,
    Solution,
    TooLarge,
    Verdict,
    closing_score,
    verdict_of,
)
from game.sim.symmetry import class_of, following_classes
from game.sim.variants import BadVariant, Variant

# Solving is imported when it is wanted, since it brings NumPy and may bring Numba.
if TYPE_CHECKING:
    from game.sim.solving.table import Table

__all__ = ["Outcome", "Solution", "Solver", "TooLarge", "Verdict", "solve", "solver_for"]

MEGABYTES = 512


class Solver:
    """Every question is a look-up in the variant's table."""

    def __init__(self, variant: Variant, table: "Table") -> None:
        self.variant = variant
        self.table = table
        self.solution = _solution_in(table, variant)

    def verdict(self, position: Position) -> Verdict:
        """The outcome of an unfinished position, for the player to move."""
        if position.is_over:
            raise ValueError("The game is over.")
        return self.class_verdict(class_of(position))

    def class_verdict(self, key: int) -> Verdict:
        [score] = self.table.scores_of([key], len(self.variant.lines))
        return verdict_of(score, self.variant, ply=key.bit_count())

    def analyse(self, position: Position) -> dict[Line, Verdict]:
        """The outcome of each free line for whoever draws it; empty once the game is over."""
        if position.is_over:
            return {}
        variant, ply = self.variant, position.ply
        closing = verdict_of(closing_score(variant, ply), variant, ply)
        verdicts = dict.fromkeys(variant.lines_in(position.free), closing)
        safe = variant.lines_in(position.safe(position.colours_to_play[0]))
        if len(verdicts) == 1:
            scores = [0] * len(safe)
        else:
            scores = self.table.scores_of(following_classes(position), len(variant.lines))
        sign = 1 if variant.seat_at(ply + 1) == position.turn else -1
        for line, score in zip(safe, scores, strict=True):
            verdicts[line] = verdict_of(sign * score, variant, ply)
        return verdicts


solvers: dict[Variant, Solver] = {}
"""Those that this process has built, or has read from a folder."""


def solver_for(variant: Variant) -> Solver:
    """Builds it on first use, which a server must leave to `solving.store` beyond the smallest."""
    if variant not in solvers:
        if not variant.has_exact_analysis:
            raise TooLarge(f"{variant.id} has too many positions for an exact analysis of each.")
        from game.sim.solving.table import build_table

        solvers[variant] = Solver(variant, build_table(variant))
    return solvers[variant]


def solve(
    variant: Variant,
    *,
    megabytes: int = MEGABYTES,
    most_visits: float = inf,
    every_position: bool = False,
    progress: Progress = None,
) -> Solution:
    """Where a board has too many positions to list, a search proves only the winner.

    The search forgets what does not fit in `megabytes`, and gives up after `most_visits`.
    To list `every_position` all the same raises `TooLarge` if they do not fit.
    """
    if not isinstance(variant, Variant):
        raise BadVariant(f"Give solve() a variant, such as variant('classic'), not {variant!r}.")
    if variant.is_large:
        raise TooLarge(f"{variant.id} has {variant.dots} dots, which is far too many to solve.")
    if variant.has_exact_analysis:
        return solver_for(variant).solution
    if every_position or variant.is_sparse:
        from game.sim.solving.table import build_table

        return _solution_in(build_table(variant, megabytes << 20, progress), variant)
    from game.sim.solving.loops import has_numba

    if not has_numba():
        raise TooLarge(f"Solving {variant.id} needs Numba, which is not installed.")
    from game.sim.solving.prover import Prover

    return Solution(Prover(variant, megabytes << 20).winner(most_visits, progress))


def _solution_in(table: "Table", variant: Variant) -> Solution:
    start = verdict_of(int(table.scores[0]), variant, ply=0)
    return Solution(WINNERS[start.outcome], start.ends_in, len(table.keys))
