"""How long one move takes to arrive, at a steady 100 moves a second."""

import asyncio
import json
import time
from collections.abc import AsyncIterator
from random import Random
from statistics import median

from benchmarks.speed.rig import (
    GAMES_AT_ONCE,
    percentiles,
    random_games,
    report,
    serving,
    serving_boardgame,
    set_tables,
    settle,
)
from benchmarks.speed.sites import Boardgame, Player, Site, SixDots, Table, has_lines, move_message
from benchmarks.speed.wire import Wire
from game.sim.opponents import random_candidates
from game.sim.position import Position
from game.sim.variants import BIG, CLASSIC

_MOVES_A_SECOND = 100
_MOVES = 2_000
_TURNS = 4
_SPECTATORS = 500
_SEARCH_READY_SECONDS = 15

Game = AsyncIterator[None]
"""Each step makes one move, and ends when it has arrived."""


async def _friend_game(table: Table, game: Position) -> Game:
    for ply, move in enumerate(game.moves):
        await table.draw(ply, move)
        yield


async def _ai_game(wire: Wire, position: Position, rng: Random) -> Game:
    def is_answered(text: bytes) -> bool:
        return has_lines(position.ply + 1)(text) and json.loads(text)["turn"] != 1

    while not position.closed:
        reply = wire.expect(is_answered)
        wire.send(move_message(position.ply, rng.choice(random_candidates(position))))
        for move in json.loads(await reply)["moves"][position.ply :]:
            position = position.play(*move)
        yield


async def at_a_steady_rate(games: list[Game], moves: int = _MOVES) -> str:
    return percentiles(await _waits_at_a_steady_rate(games, moves))


async def _waits_at_a_steady_rate(games: list[Game], moves: int) -> list[float]:
    """Moves start at random moments. If every game is held up, the wait for one counts too."""
    rng, waits = Random(0), []
    idle: asyncio.Queue[Game] = asyncio.Queue()
    for game in games:
        idle.put_nowait(game)

    async def step(due: float) -> None:
        while await anext(game := await idle.get(), False) is False:
            pass
        waits.append(1000 * (time.perf_counter() - due))
        idle.put_nowait(game)

    due = time.perf_counter()
    async with asyncio.timeout(120), asyncio.TaskGroup() as steps:
        for _ in range(moves):
            due += rng.expovariate(_MOVES_A_SECOND)
            await asyncio.sleep(due - time.perf_counter())
            steps.create_task(step(time.perf_counter()))
    return waits


async def friend_games(url: str, count: int = GAMES_AT_ONCE) -> list[Game]:
    return await _games_on(SixDots(url), count)


async def _games_on(site: Site, count: int = GAMES_AT_ONCE) -> list[Game]:
    tables = await set_tables(site, count)
    await settle()
    return list(map(_friend_game, tables, random_games(count, Random(0))))


async def single_moves() -> None:
    with serving() as server, serving_boardgame() as peer:
        games = [await _games_on(site) for site in (SixDots(server.url), Boardgame(peer.url))]
        ours: list[float] = []
        theirs: list[float] = []
        for _ in range(_TURNS):
            for waits, own_games in zip((ours, theirs), games, strict=True):
                waits += await _waits_at_a_steady_rate(own_games, _MOVES // _TURNS)
        report("Move to the opponent's socket", percentiles(ours))
        report("The same on boardgame.io", percentiles(theirs))
        report("Six Dots, p50", f"{median(ours) / median(theirs):.2f}x boardgame.io")
        streaks: list[Game] = []
        for player in (Player(server.url) for _ in range(2 * GAMES_AT_ONCE)):
            wire = await player.open((await player.post("/api/games", mode="streak"))["id"])
            streaks.append(_ai_game(wire, Position.start(CLASSIC), Random(len(streaks))))
        await settle()
        report("Move to the AI's reply", await at_a_steady_rate(streaks))


async def beside_hard_games() -> None:
    """Four bots answer the `hard` AI on the big board at once, so it never stops thinking."""
    replies = 0

    async def keep_it_thinking(player: Player) -> None:
        nonlocal replies
        while True:
            state = await player.post(
                "/api/games", mode="practice", variant="big", level="hard", seat=0
            )
            wire = await player.open(state["id"])
            async for _ in _ai_game(wire, Position.start(BIG), Random(replies)):
                replies += 1
            wire.close()

    with serving() as server:
        bots = [asyncio.create_task(keep_it_thinking(Player(server.url))) for _ in range(4)]
        await asyncio.sleep(_SEARCH_READY_SECONDS)
        games = await friend_games(server.url)
        replies = 0
        waits = await at_a_steady_rate(games)
        assert not any(bot.done() for bot in bots)
        for bot in bots:
            bot.cancel()
    report("Classic move while four hard games think", f"{waits} ({replies} AI replies meanwhile)")


async def beside_a_flood() -> None:
    """With rate limits off, nothing closes the two sockets, and every message is answered."""

    async def flood(wire: Wire) -> None:
        while True:
            wire.top_up("?")
            await asyncio.sleep(0.05)

    with serving() as server:
        games = await friend_games(server.url)
        (table,) = await set_tables(SixDots(server.url), 1)
        floods = [asyncio.create_task(flood(wire)) for wire in table.wires]
        waits = await at_a_steady_rate(games)
        assert not any(each.done() for each in floods)
        for each in floods:
            each.cancel()
    report("Classic move while two sockets flood", waits)


async def spectators() -> None:
    with serving() as server:
        (table,) = await set_tables(SixDots(server.url), 1)
        crowd = [await Player(server.url).open(table.id) for _ in range(_SPECTATORS)]
        waits = []
        for ply, move in enumerate(random_games(1, Random(0))[0].moves):
            await settle()
            arrivals = [wire.expect(has_lines(ply + 1)) for wire in crowd]
            started = time.perf_counter()
            await asyncio.gather(table.draw(ply, move), *arrivals)
            waits.append(1000 * (time.perf_counter() - started))
    report(
        f"All {_SPECTATORS} spectators have the move",
        f"median {median(waits):.0f} ms, worst {max(waits):.0f} ms",
    )
