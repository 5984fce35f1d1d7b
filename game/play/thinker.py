"""Finds the AI's moves that are not a look-up, on a bounded pool away from the event loop."""

import asyncio
import logging
import math
import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from random import Random
from typing import get_args

from django.conf import settings

from game.common import metrics
from game.common.refusal import Refusal
from game.live.database import Database
from game.live.loop import spawn
from game.play.actions.change import change_game
from game.play.solutions import failures_of, is_worked_out, work_out
from game.referee.match import Match
from game.referee.turns import ai_level, draw
from game.sim.cores import SPARE_CORES
from game.sim.opponents import Level
from game.sim.position import Move, Position
from game.sim.search import ai_move, needs_search, needs_table, prepare
from game.sim.search.loading import Search, search_for
from game.sim.variants import Variant

logger = logging.getLogger(__name__)

THINK_SECONDS = 0.25
RETRY_LOADING_SECONDS = 10
LOADS_WAITED_FOR = 3
"""After this many have failed, a weak move is better than a game that never goes on."""


class _Loader:
    """Of one of the compiled searches."""

    def __init__(self) -> None:
        self._start_after = 0.0
        self._failures = 0
        self._loading: Future[bool] = Future()
        """Whether the latest try worked, once it is over."""

    def start(self, variant: Variant) -> Future[bool]:
        if time.monotonic() >= self._start_after:
            self._start_after = math.inf
            self._loading = Future()
            # Running, so that a waiter who is cancelled does not cancel it for the others.
            self._loading.set_running_or_notify_cancel()
            threading.Thread(target=self._load, args=[variant, self._loading], daemon=True).start()
        return self._loading

    def _load(self, variant: Variant, loading: Future[bool]) -> None:
        try:
            prepare(settings.DATA_DIR / "search-cache", variant)
        except Exception as failure:
            logger.error("The AI's search did not load: %r", failure)
            self._failures += 1
            self._start_after = time.monotonic() + RETRY_LOADING_SECONDS
            loading.set_result(False)
        else:
            loading.set_result(True)

    async def may_move(self) -> bool:
        return self._failures >= LOADS_WAITED_FOR or await asyncio.wrap_future(self._loading)


class Thinker:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pool = ThreadPoolExecutor(SPARE_CORES, "thinker")
        self._thinking: set[tuple[str, int]] = set()
        self._loaders = {search: _Loader() for search in get_args(Search)}

    def load_search(self, variant: Variant) -> Future[bool]:
        """For a board with no table. Starts on it, unless that has been done."""
        return self._loader(variant).start(variant)

    def _search(self, position: Position, level: Level) -> Future[Move]:
        """Time spent queueing comes off the time to think."""
        deadline = time.monotonic() + THINK_SECONDS
        return self._pool.submit(
            lambda: ai_move(position, level, Random(), max(0.0, deadline - time.monotonic()))
        )

    def consider(self, match: Match) -> None:
        """Starts on the AI's move if one is owed. Called on the event loop."""
        if match.variant.answers_at_once or all(seat.kind != "ai" for seat in match.seats):
            return
        # Begun with the game, since a hint or the result's card will want it if the AI does not.
        if match.variant.has_exact_analysis:
            work_out(match.variant)
        else:
            self.load_search(match.variant)
        if match.ai_to_move and (match.id, match.revision) not in self._thinking:
            self._thinking.add((match.id, match.revision))
            spawn(self._reply(match))

    def _loader(self, variant: Variant) -> _Loader:
        return self._loaders[search_for(variant)]

    async def _level_when_ready(self, position: Position, level: Level) -> Level | None:
        """Waits for the table or the search. None if that fails: the sweep offers the game anew."""
        variant = position.variant
        if needs_table(position, level) and not is_worked_out(variant):
            if failures_of(variant) >= LOADS_WAITED_FOR:
                return "medium"
            solution = asyncio.wrap_future(work_out(variant))
            await asyncio.wait([solution])
            return None if solution.exception() else level
        is_ready = not needs_search(position, level) or await self._loader(variant).may_move()
        return level if is_ready else None

    async def _reply(self, match: Match) -> None:
        try:
            level = await self._level_when_ready(match.position, ai_level(match, Random()))
            if level is None:
                return
            with metrics.AI_SEARCH_SECONDS.time():
                move = await asyncio.wrap_future(self._search(match.position, level))

            def play(current: Match, now: int) -> Match:
                still_owed = current.ai_to_move and current.position.moves == match.position.moves
                return draw(current, now, *move) if still_owed else current

            await self._database.write(match.id, partial(change_game, match.id, play, known=match))
        except Refusal as refusal:
            logger.warning("game=%s the AI's move waits for the sweep: %s", match.id, refusal.code)
        finally:
            self._thinking.discard((match.id, match.revision))
