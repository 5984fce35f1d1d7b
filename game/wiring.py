"""Starts everything that a serving process does besides answering requests."""

import asyncio
import gc
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from game.common.refusal import Refusal
from game.fame.actions.rank import rename_entries
from game.live import attendance, news
from game.live.clock import BEAT_EVERY_SECONDS, service_clock
from game.live.database import database
from game.live.link import link
from game.live.loop import inbox, spawn
from game.live.refresh import Refresher, show
from game.live.rooms import hub
from game.play.actions.attend import sweep_game
from game.play.queries.games import due_games
from game.play.thinker import thinker
from game.players.actions.rename import after_rename
from game.sim.solver import solver_for
from game.sim.variants import VARIANTS
from game.site import janitor

logger = logging.getLogger(__name__)

_SWEEP_EVERY_SECONDS = 0.25
_SWEEP_AT_ONCE = 100
_MEND_EVERY_SECONDS = 2.0
_POLL_EVERY_SECONDS = 0.25
_LAST_COUNT_SECONDS = 1.0
_COLLECT_EVERY_OBJECTS = 10_000


def connect_features() -> None:
    after_rename[:] = [rename_entries]


def ensure_started() -> None:
    """Call on the event loop; only the first call does anything."""
    if inbox.loop is not None:
        return
    inbox.loop = asyncio.get_running_loop()
    for variant in VARIANTS.values():
        if variant.is_solved:
            solver_for(variant)
    # Otherwise the collector keeps walking Django's modules and every socket, and moves wait.
    gc.freeze()
    gc.set_threshold(_COLLECT_EVERY_OBJECTS)
    database.start()
    janitor.start()

    refresher, roll = Refresher(), attendance.Roll()
    news.match_listeners.extend([show, thinker.consider])
    news.listen("revision", refresher.note_revision)
    news.listen("player", refresher.note_player)
    news.listen("attendance", attendance.recount)
    news.listen("relay", _relay)
    news.listen("missed", refresher.note_everything)

    async def poll_while_unlinked() -> None:
        # Another process's move runs the opponent's clock, so it cannot wait for the next mend.
        if roll.has_others and not link.is_up:
            await refresher.compare_revisions()

    spawn(link.run(news.hear))
    spawn(_repeat(roll.report, BEAT_EVERY_SECONDS))
    spawn(_repeat(_sweep, _SWEEP_EVERY_SECONDS))
    spawn(_repeat(refresher.refresh_when_wanted, 0))
    spawn(_repeat(refresher.compare_revisions, _MEND_EVERY_SECONDS))
    spawn(_repeat(refresher.correct_clocks, BEAT_EVERY_SECONDS))
    spawn(_repeat(poll_while_unlinked, _POLL_EVERY_SECONDS))
    spawn(_repeat(attendance.count_when_wanted, 0))
    spawn(_repeat(roll.mend, _MEND_EVERY_SECONDS))


async def wind_down() -> None:
    """Call once the sockets have closed: stores that they have, and lets the writer finish."""
    with suppress(Refusal, TimeoutError):
        async with asyncio.timeout(_LAST_COUNT_SECONDS):
            while hub.to_count:
                await asyncio.sleep(0.02)
            await database.write("", lambda: None)


async def _repeat(job: Callable[[], Awaitable[None]], pause_seconds: float) -> None:
    while True:
        try:
            # An unavailable database has been logged already; the next round tries again.
            with suppress(Refusal):
                await job()
        except Exception:
            logger.exception("A background job failed")
        await asyncio.sleep(pause_seconds)


async def _sweep() -> None:
    """Settles what is owed in games that nobody is touching."""
    due = await database.read(due_games, service_clock.reading(), _SWEEP_AT_ONCE)
    swept = [database.write(game_id, partial(sweep_game, game_id)) for game_id in due]
    for match in await asyncio.gather(*swept, return_exceptions=True):
        if not isinstance(match, BaseException):
            thinker.consider(match)


def _relay(game_id: str, text: str, is_pick: bool) -> None:
    if room := hub.rooms.get(game_id):
        room.relay(text, is_pick)
