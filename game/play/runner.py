"""Settles what is owed in games that nobody is touching."""

from contextlib import suppress
from functools import partial
from typing import Any

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.database import Database
from game.live.jobs import Job
from game.live.loop import spawn
from game.models import Game
from game.play.actions.sweep import sweep_game

_GAMES_AT_ONCE = 100
_BREATHER_SECONDS = 0.1


def _due_first() -> list[tuple[str, Any]]:
    due = Game.objects.filter(due_at__isnull=False).order_by("due_at")
    return list(due.values_list("id", "due_at")[:_GAMES_AT_ONCE])


class _Sweep:
    """It waits for no game, since one whose row is held would keep the others' flags up."""

    def __init__(self) -> None:
        self._under_way: set[str] = set()

    async def __call__(self, database: Database) -> float | None:
        first = await database.read(_due_first)
        now = service_clock.reading()
        for game_id, due_at in first:
            if due_at <= now and game_id not in self._under_way:
                self._under_way.add(game_id)
                spawn(self._settle(database, game_id))
        return max(_BREATHER_SECONDS, (first[0][1] - now) / 1000) if first else None

    async def _settle(self, database: Database, game_id: str) -> None:
        with suppress(Refusal):
            await database.write(game_id, partial(sweep_game, game_id))
        self._under_way.remove(game_id)


JOBS = [Job(_Sweep(), look_every=0.5)]
