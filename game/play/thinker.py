"""Finds the AI's moves that are not a look-up, on a bounded pool away from the event loop."""

import asyncio
import logging
import time
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from random import Random
from typing import Any

from django.conf import settings

from game.common import metrics
from game.common.refusal import Refusal
from game.live.database import Database
from game.live.loop import spawn
from game.play.actions.change import change_game
from game.play.preparation import Preparation
from game.play.solutions import is_worked_out, solving, work_out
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
LOADS_WAITED_FOR = 3
"""After this many have failed, a weak move is better than a game that never goes on."""


class Thinker:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._pool = ThreadPoolExecutor(SPARE_CORES, "thinker")
        self._thinking: set[tuple[str, int]] = set()
        self._searches: dict[Search, Preparation[None]] = {}

    def load_search(self, variant: Variant) -> Future[None]:
        """For a board with no table. Starts on it, unless that has been done."""
        return self._loading(variant).start()

    def _loading(self, variant: Variant) -> Preparation[None]:
        load = partial(prepare, settings.DATA_DIR / "search-cache", variant)
        new = Preparation("the AI's search", load, backoff=1)
        return self._searches.setdefault(search_for(variant), new)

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

    async def _level_when_ready(self, position: Position, level: Level) -> Level | None:
        """Waits for the table or the search. None if that fails: the sweep offers the game anew."""
        awaited: Preparation[Any]
        if needs_table(position, level) and not is_worked_out(position.variant):
            awaited = solving(position.variant)
        elif needs_search(position, level):
            awaited = self._loading(position.variant)
        else:
            return level
        if awaited.failures >= LOADS_WAITED_FOR:
            return "medium" if needs_table(position, level) else level
        latest: Future[Any] = awaited.start()
        await asyncio.gather(asyncio.wrap_future(latest), return_exceptions=True)
        return None if latest.exception() else level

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
