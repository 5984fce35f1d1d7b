"""The processor time that a server spends on seating one new visitor."""

from collections.abc import Awaitable, Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks.speed.rig import (
    few_at_once,
    processor_seconds,
    report,
    serving,
    serving_boardgame,
    serving_checkout,
    settle,
)
from benchmarks.speed.sites import Boardgame, Player
from benchmarks.speed.wire import Wire
from tests.support.server import Server

_VISITORS = 300
_RUNS = 5


async def _milliseconds_each(server: Server, seat: Callable[[int], Awaitable[Wire]]) -> float:
    await settle()
    before = processor_seconds(server)
    wires = await few_at_once(map(seat, range(_VISITORS)))
    spent = processor_seconds(server) - before
    for wire in wires:
        wire.close()
    return 1000 * spent / _VISITORS


async def six_dots_run(server: Server) -> float:
    """The first page, the POST that makes the guest and their game, and the socket."""

    async def seat(_: int) -> Wire:
        visitor = Player(server.url)
        return await visitor.open((await visitor.post("/api/games", mode="streak"))["id"])

    return await _milliseconds_each(server, seat)


async def _boardgame_run(server: Server) -> float:
    """The POST that joins a match made beforehand, and the socket."""
    site = Boardgame(server.url)
    matches = await few_at_once(site.new_match() for _ in range(_VISITORS // 2))

    async def seat(number: int) -> Wire:
        wire, _ = await site.take_seat(matches[number // 2], str(number % 2))
        return wire

    return await _milliseconds_each(server, seat)


async def new_visitors(other: Path | None = None) -> None:
    """The servers take turns, with another checkout if one is given."""
    with ExitStack() as stack:
        seaters = {
            "boardgame.io": partial(_boardgame_run, stack.enter_context(serving_boardgame())),
            "Six Dots": partial(six_dots_run, stack.enter_context(serving())),
        }
        if other:
            server = stack.enter_context(serving_checkout(other))
            seaters["The other"] = partial(six_dots_run, server)
        _, *runs = [[await seat() for seat in seaters.values()] for _ in range(1 + _RUNS)]
    times = list(map(median, zip(*runs, strict=True)))
    for name, time in zip(seaters, times, strict=True):
        report(f"{name}: seating a new visitor", f"{time:.1f} ms; {time / times[0]:.1f}x")
