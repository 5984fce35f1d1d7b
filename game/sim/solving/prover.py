"""Puts questions to the search in `proof`."""

from collections.abc import Iterator

import numpy as np

from game.sim.solving.compiled import COMPILED
from game.sim.solving.counting import SUCCEEDS, UNKNOWN
from game.sim.solving.graphs import graphs_of
from game.sim.solving.proof import (
    KEY,
    MOVES,
    PATH_COLUMNS,
    SLOTS,
    UNTRIED,
    VISITS,
    Search,
    search_on,
)
from game.sim.solving.results import Progress, Winner
from game.sim.variants import Variant

_VISITS_PER_REPORT = 250_000


class Prover:
    """Remembers what it proves, for as long as there is room. Threads may share one."""

    def __init__(self, variant: Variant, memory_bytes: int) -> None:
        self.variant = variant
        self._graphs = graphs = graphs_of(variant.dots, variant.shape, COMPILED)
        each_line = 1 << np.arange(len(variant.lines))
        self._other_sides = np.array(
            [graphs.shapes[graphs.shapes & line > 0] ^ line for line in each_line]
        )
        slots = np.zeros(memory_bytes // 8, np.int64)
        aligned = slots[-slots.ctypes.data // 8 % SLOTS :]
        self._memory = aligned[: (len(slots) // SLOTS - 1) * SLOTS].reshape(-1, SLOTS)

    def ask(self, key: int, seat_that_may_draw: int) -> "Question":
        """About an unfinished position or a full board, given as `symmetry.class_of`."""
        variant, line_count = self.variant, len(self.variant.lines)
        ply = key.bit_count()
        path = np.zeros((line_count + 1, len(PATH_COLUMNS)), np.int64)
        graph = self._graphs.lines.searchsorted(key >> line_count)
        path[ply, KEY] = graph << line_count | key & variant.all_lines
        following, merits = np.zeros((2, line_count, line_count), np.int64)
        may_draw = 1 << seat_that_may_draw if variant.can_be_drawn else 0b11
        return Question(
            Search(
                self._graphs,
                self._other_sides,
                self._memory,
                variant.goal == "make",
                may_draw,
                path,
                following,
                merits,
                np.array([ply, ply, 0], np.int64),
            )
        )

    def winner(self, most_visits: float, progress: Progress) -> Winner | None:
        """From the empty board. None if that many visits do not prove it."""
        visits = 0
        seats = (1, 0) if self.variant.can_be_drawn else (1,)
        for asked, may_draw in enumerate(seats):
            question = self.ask(0, may_draw)
            while (first_succeeds := question.answer(_VISITS_PER_REPORT)) is None:
                if visits + question.visits >= most_visits:
                    return None
                if progress:
                    progress((asked + question.share_done) / len(seats), visits + question.visits)
            if first_succeeds:
                return "draw" if may_draw == 0 else "first"
            visits += question.visits
        return "second"


class Question:
    """A search that goes on from where it stopped."""

    def __init__(self, search: Search) -> None:
        self._search = search

    def answer(self, visits: int) -> bool | None:
        """Whether the player to move gets their way; None if that many more visits do not tell."""
        found = search_on(self._search, visits)
        return None if found == UNKNOWN else found == SUCCEEDS

    @property
    def visits(self) -> int:
        return int(self._search.counters[VISITS])

    @property
    def share_done(self) -> float:
        """An estimate. Every line of the loser's must be tried, whichever player that is."""
        root, ply, _ = self._search.counters
        return max(sum(self._shares(range(first, ply, 2))) for first in (root, root + 1))

    def _shares(self, plies: range) -> Iterator[float]:
        share = 1.0
        for untried, moves in self._search.path[plies, UNTRIED : MOVES + 1].tolist():
            # Later lines find more and more in the memory, so the work left falls as a cube.
            with_this, after_it = (((untried.bit_count() + n) / moves) ** 3 for n in (1, 0))
            yield share * (1 - with_this)
            share *= with_this - after_it
