"""The processor time that a server spends on seating one new visitor."""

from collections.abc import Awaitable, Callable
from statistics import median

from benchmarks.speed.rig import (
    few_at_once,
    processor_seconds,
    report,
    serving,
    serving_boardgame,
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


async def new_visitors() -> None:
    with serving() as ours, serving_boardgame() as theirs:
        _, *runs = [
            (await six_dots_run(ours), await _boardgame_run(theirs)) for _ in range(_RUNS + 1)
        ]
    own, other = map(median, zip(*runs, strict=True))
    report(
        "Processor time to seat a new visitor",
        f"{own:.1f} ms; boardgame.io {other:.1f} ms; {own / other:.1f}x",
    )
