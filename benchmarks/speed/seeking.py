"""A crowd asks for opponents at once, each following their own news and the lobby."""

import asyncio
import time
from functools import partial

from benchmarks.speed.latency import at_a_steady_rate, friend_games
from benchmarks.speed.rig import few_at_once, report, serving, settle
from benchmarks.speed.sites import Player

_SEEKERS = 2_000


async def everyone_at_once() -> None:
    """The requests go as fast as the server answers them."""
    asked_at: dict[Player, float] = {}
    told_at: dict[Player, float] = {}
    all_told = asyncio.Event()

    def hear(player: Player, text: bytes) -> None:
        if b'"mode":"paired"' in text:
            told_at.setdefault(player, time.perf_counter())
            if len(told_at) == _SEEKERS:
                all_told.set()

    async def arrive(player: Player) -> None:
        await player.post("/api/me")
        (await player.follow("me", "lobby")).listener = partial(hear, player)

    async def seek(player: Player) -> None:
        asked_at[player] = time.perf_counter()
        await player.post("/api/seeks")

    with serving() as server:
        players = [Player(server.url).skip_first_page() for _ in range(_SEEKERS)]
        games = await friend_games(server.url, 100)
        await few_at_once(map(arrive, players))
        await settle()
        moving = asyncio.create_task(at_a_steady_rate(games, 800))
        await few_at_once(map(seek, players))
        await asyncio.wait_for(all_told.wait(), 60)
        waits = await moving
    first, longest = min(asked_at.values()), max(told_at[each] - asked_at[each] for each in players)
    report(
        f"{_SEEKERS:,} seek at once",
        f"all asked by {max(asked_at.values()) - first:.1f} s and told of their game by "
        f"{max(told_at.values()) - first:.1f} s; nobody waited over {longest:.1f} s",
    )
    report("Other games' moves in the first 8 s", waits)
