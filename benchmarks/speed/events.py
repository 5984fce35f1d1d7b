"""A full class, arena and knock-out, in which every member follows the event as their page does."""

import asyncio
import json
import re
import time
from collections import defaultdict
from datetime import datetime
from functools import partial
from random import Random
from typing import Self

from benchmarks.speed.latency import at_a_steady_rate, friend_games
from benchmarks.speed.rig import few_at_once, percentiles, random_games, report, serving, settle
from benchmarks.speed.sites import Player, Table
from game.sim.position import Position

PUPILS = 100

_ARENA_PLAYERS = 1_000
_KNOCK_OUT_PLAYERS = 128
_ROUNDS = 2
_OWN_GAME = re.compile(rb'"you": ?\{[^}]*"game": ?"(\w+)"')

SentAt = dict[tuple[str, int], float]
"""By game, and by how many lines the move makes."""


class Event:
    def __init__(self, host: Player, code: str, members: list[Player]) -> None:
        self.host, self.code, self.members = host, code, members
        self._played: set[str] = set()
        self._games: dict[Player, str] = {}
        self._playing = len(members)
        self._all_paired = asyncio.Event()

    @classmethod
    async def gather(cls, url: str, kind: str, count: int, **options: object) -> Self:
        host, members = Player(url), [Player(url).skip_first_page() for _ in range(count)]
        event = cls(host, (await host.post("/api/events", kind=kind, **options))["code"], members)
        join = f"/api/events/{event.code}/join"
        await few_at_once(each.post(join, name=f"Player {n}") for n, each in enumerate(members))
        await few_at_once(map(event._follow, members))
        await settle()
        return event

    async def _follow(self, member: Player) -> None:
        (await member.follow(f"event:{self.code}")).listener = partial(self._hear, member)

    def _hear(self, member: Player, text: bytes) -> None:
        if (found := _OWN_GAME.search(text)) and found[1].decode() not in self._played:
            self._games[member] = found[1].decode()
            if len(self._games) == self._playing:
                self._all_paired.set()

    async def start(self) -> None:
        """Returns once every member has heard of their game."""
        await self.host.post(f"/api/events/{self.code}/control", do="start")
        await asyncio.wait_for(self._all_paired.wait(), 30)

    def _forget_games(self) -> None:
        self._played.update(self._games.values())
        self._games.clear()
        self._all_paired.clear()

    async def knock_out_half(self) -> None:
        """In each pairing one player resigns both games."""
        self._playing //= 2
        losers = {game_id: member for member, game_id in self._games.items()}

        async def lose(game_id: str) -> None:
            loser = losers[game_id]
            while game_id:
                self._played.add(game_id)
                game_id = (await loser.post(f"/api/games/{game_id}/messages", type="resign"))[
                    "next"
                ]

        await few_at_once(map(lose, losers))
        await settle()
        self._forget_games()

    async def press_next(self) -> None:
        await self.host.post(f"/api/events/{self.code}/control", do="next")
        await asyncio.wait_for(self._all_paired.wait(), 30)

    async def next_round(self) -> None:
        self._forget_games()
        ready = f"/api/events/{self.code}/ready"
        await few_at_once(each.post(ready, ready=True) for each in self.members)
        await asyncio.wait_for(self._all_paired.wait(), 30)

    async def open_tables(self) -> list[Table]:
        wires = await few_at_once(each.open(game_id) for each, game_id in self._games.items())
        by_game = defaultdict(list)
        for wire in sorted(wires, key=lambda wire: json.loads(wire.greeting)["your_seats"]):
            by_game[json.loads(wire.greeting)["id"]].append(wire)
        return [Table(game_id, pair) for game_id, pair in by_game.items()]


async def play_like_pupils(tables: list[Table], rng: Random) -> SentAt:
    """Each game to its end, with about a second's thought for a move."""
    sent_at: SentAt = {}

    async def play(table: Table, game: Position) -> None:
        for ply, move in enumerate(game.moves):
            await asyncio.sleep(rng.uniform(0.5, 1.5))
            sent_at[table.id, ply + 1] = time.perf_counter()
            await table.draw(ply, move)
        table.close()

    await asyncio.wait_for(asyncio.gather(*map(play, tables, random_games(len(tables), rng))), 60)
    return sent_at


async def _delays_to_the_wall(event: Event, rng: Random) -> list[float]:
    tables = await event.open_tables()
    shown_at: SentAt = {}

    def show(text: bytes) -> None:
        message = json.loads(text)
        if message["topic"].startswith("game:"):
            for lines in range(len(message["state"]["moves"])):
                shown_at.setdefault((message["state"]["id"], lines + 1), time.perf_counter())

    wall = await event.host.follow(f"event:{event.code}", *(f"game:{each.id}" for each in tables))
    wall.listener = show
    sent_at = await play_like_pupils(tables, rng)
    await settle()
    wall.close()
    return [1000 * (shown_at[move] - sent) for move, sent in sent_at.items()]


async def full_class() -> None:
    rng = Random(0)
    with serving() as server:
        event, waits = await Event.gather(server.url, "class", PUPILS), []
        for number in range(_ROUNDS):
            await (event.next_round() if number else event.start())
            waits += await _delays_to_the_wall(event, rng)
    report(f"Move to the wall, with {PUPILS} pupils", f"{percentiles(waits)} ({len(waits)} moves)")


async def full_arena() -> None:
    with serving() as server:
        games = await friend_games(server.url, 50)
        event = await Event.gather(server.url, "arena", _ARENA_PLAYERS)
        moving = asyncio.create_task(at_a_steady_rate(games, 300))
        started = time.perf_counter()
        await event.start()
        all_told, waits = time.perf_counter() - started, await moving
        [times] = server.sql(
            "SELECT starts_at, min(game.created_at), max(game.created_at) "
            "FROM game_event, game_game AS game WHERE game.event = code"
        )
    start, first, last = (datetime.fromisoformat(each).timestamp() for each in times)
    report(
        f"A wave of pairing for {_ARENA_PLAYERS:,}",
        f"stored from {first - start:.2f} to {last - start:.2f} s after Start; "
        f"all told after {all_told:.2f} s",
    )
    report("Other games' moves in the 3 s after Start", waits)


async def full_knock_out() -> None:
    with serving() as server:
        event = await Event.gather(server.url, "tournament", _KNOCK_OUT_PLAYERS, format="knock-out")
        for number in range(1, _ROUNDS + 1):
            games = await friend_games(server.url, 50)
            if number > 1:
                await event.knock_out_half()
            moving = asyncio.create_task(at_a_steady_rate(games, 300))
            started = time.perf_counter()
            await (event.start() if number == 1 else event.press_next())
            all_told, waits = time.perf_counter() - started, await moving
            title = f"Round {number} of a knock-out of {_KNOCK_OUT_PLAYERS}"
            report(title, f"all its players told after {all_told:.2f} s")
            report("Other games' moves in the 3 s after the press", waits)
