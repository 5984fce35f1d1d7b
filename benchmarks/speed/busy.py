"""What a bystander waits while others ask for slow work. The manual gives the method."""

import asyncio
import socket
import sqlite3
import time
from collections import Counter
from collections.abc import Awaitable, Callable, Iterable
from contextlib import closing
from itertools import chain, combinations
from pathlib import Path
from statistics import quantiles

from benchmarks.speed.bystander import Bystander, fetch
from benchmarks.speed.filling import copy_rows
from benchmarks.speed.rig import few_at_once, report, serving
from benchmarks.speed.sites import Player, Table
from game.sim.position import Move
from tests.support.server import Server
from tests.support.services import wait_until

_PASSWORD = "triangles-beware"
_SHORTEST_WATCH_SECONDS = 3
_LONGEST_WATCH_SECONDS = 120
_SOLO_GAMES, _FRIEND_GAMES, _ENTRIES = 40_000, 10_000, 2_000


class _Scene:
    def __init__(self, server: Server) -> None:
        self.server = server
        self.bystander = Bystander(server.url)

    def visitors(self, count: int) -> list[Player]:
        return [Player(self.server.url).skip_first_page() for _ in range(count)]

    async def measure(
        self,
        load: str,
        requests: Iterable[Awaitable[int | str]],
        is_over: Callable[[], bool] = lambda: True,
    ) -> None:
        """Sends them all at once, and watches until they are answered and the work `is_over`."""
        process, downtime = Path(f"/proc/{self.server.process.pid}"), self._downtime()
        async with asyncio.timeout(_LONGEST_WATCH_SECONDS), self.bystander.watching() as waits:
            (process / "clear_refs").write_text("5")  # Forgets the last peak of memory.
            started = time.perf_counter()
            answers = Counter(await asyncio.gather(*requests))
            answered_in = time.perf_counter() - started
            while not await asyncio.to_thread(is_over):
                await asyncio.sleep(0.25)
            await asyncio.sleep(started + _SHORTEST_WATCH_SECONDS - time.perf_counter())
            watched = time.perf_counter() - started
        p99s = (
            f"{name} {quantiles(each, n=100, method='inclusive')[98]:.0f} ms"
            for name, each in waits.items()
        )
        peak = int((process / "status").read_text().split("VmHWM:")[1].split()[0]) // 1024
        outage = "no outage" if self._downtime() == downtime else "AN OUTAGE WAS CREDITED"
        report(load, f"p99 {', '.join(p99s)}; peak {peak} MB; {outage}")
        counts = ", ".join(f"{count} x {answer}" for answer, count in answers.items())
        report("", f"answers: {counts or 'none'}, in {answered_in:.1f} s; watched {watched:.0f} s")

    def _downtime(self) -> int:
        return int(self.server.sql("SELECT downtime FROM game_heartbeat")[0][0])


def _sign_up_form(name: str) -> dict[str, str]:
    passwords = {"password1": _PASSWORD, "password2": _PASSWORD}
    return {"username": name, "email": f"{name}@example.org", **passwords}


async def _sign_ups_and_resets(scene: _Scene) -> None:
    pupils = list(enumerate(scene.visitors(30)))
    await scene.measure(
        "30 sign-ups at once",
        (fetch(pupil, "/signup", _sign_up_form(f"pupil{number}")) for number, pupil in pupils),
    )
    await scene.measure(
        "Six password resets while the mail server is silent",
        (
            fetch(pupil, "/account/reset", {"email": f"pupil{number}@example.org"})
            for number, pupil in pupils[:6]
        ),
        lambda: "Check EMAIL_URL" in scene.server.log,
    )


def _long_game(length: int) -> list[Move]:
    """Paley's colouring of 17 dots has no four of a colour, nor has a twin of one dot."""
    squares = {number**2 % 17 for number in range(1, 17)}
    colours: tuple[list[Move], list[Move]] = [], []
    for a, b in combinations(range(18), 2):
        if gap := (b - a) % 17:
            colour = int(gap in squares)
            colours[colour].append((a, b, colour))
    return list(chain.from_iterable(zip(*colours, strict=True)))[:length]


async def _friend_game(host: Player, guest: Player, variant: str, moves: list[Move]) -> str:
    """The host resigns after these moves."""
    game = str((await host.post("/api/games", mode="friend", variant=variant, seat=0))["id"])
    await guest.post(f"/api/games/{game}/join")
    table = Table(game, [await host.open(game), await guest.open(game)])
    for ply, move in enumerate(moves):
        await table.draw(ply, move)
    table.close()
    await host.post(f"/api/games/{game}/messages", type="resign")
    return game


async def _abandoned(request: Awaitable[int]) -> int | str:
    try:
        return await asyncio.wait_for(request, 0.5)
    except TimeoutError:
        return "abandoned"


async def _reviews(scene: _Scene) -> None:
    host, guest = scene.visitors(2)
    review = f"/g/{await _friend_game(host, guest, 'big', _long_game(150))}/review"
    await scene.measure(
        "30 reviews of a 150-line game", (fetch(pupil, review) for pupil in scene.visitors(30))
    )
    await scene.measure(
        "300 of those, each abandoned after 0.5 s",
        (_abandoned(fetch(host, review)) for _ in range(300)),
    )


async def _hints(scene: _Scene) -> None:
    players = scene.visitors(60)
    games = await few_at_once(
        player.post("/api/games", mode="practice", variant="big", seat=0) for player in players
    )
    # Those games make the server load its search. Until it has, a hint would cost nothing.
    await asyncio.to_thread(_wait_for_search, scene.server)
    await scene.measure(
        "60 large-board hints",
        (
            fetch(player, f"/api/games/{game['id']}/hint")
            for player, game in zip(players, games, strict=True)
        ),
    )


def _wait_for_search(server: Server) -> None:
    process = Path(f"/proc/{server.process.pid}")
    wait_until(lambda: "llvmlite" in (process / "maps").read_text(), 300, "the search")
    time.sleep(3)


async def _pictures(scene: _Scene) -> None:
    hosts = scene.visitors(150)
    games = await few_at_once(host.post("/api/games", mode="friend") for host in hosts)
    await scene.measure(
        "150 QR codes",
        (fetch(host, f"/g/{game['id']}/qr.svg") for host, game in zip(hosts, games, strict=True)),
    )
    await scene.measure(
        "30 link previews",
        (fetch(hosts[0], f"/g/{game}/preview.png") for game in scene.bystander.finished_games[:30]),
    )


async def _give_long_history(scene: _Scene, guest: Player, friend: Player) -> None:
    moves = [(0, 1, 0), (0, 2, 1), (0, 3, 0), (0, 4, 1), (1, 2, 0), (1, 3, 1), (2, 3, 0), (1, 5, 1)]
    game = await _friend_game(guest, friend, "classic", moves)
    [(player,)] = scene.server.sql("SELECT player0_id FROM game_game WHERE id = %s", game)
    new_id, original = "hex(randomblob(6))", f"id = '{game}'"
    ids = {"id": new_id, "series": new_id}
    solo = {"mode": "'streak'", "kinds": "'ha'", "player1_id": "NULL", "round": "1 + n % 9"}
    with closing(sqlite3.connect(scene.server.data_dir / "sixdots.sqlite3", timeout=60)) as file:
        file.execute("PRAGMA cache_size = -200000")
        # In parts, or the server would take the wait for an outage.
        for _ in range(10):
            with file:
                copy_rows(file, "game_game", _FRIEND_GAMES // 10, original, **ids)
                copy_rows(file, "game_game", _SOLO_GAMES // 10, original, **ids, **solo)
            await asyncio.sleep(0.2)
        with file:
            file.execute(
                "INSERT INTO game_entry (game_id, player_id, name, streak, saved_at, is_hidden, "
                "hard_positions, hard_finds, surprise) "
                "SELECT id, player0_id, 'Keen', round, finished_at, false, 0, 0, 0 FROM game_game "
                f"WHERE player0_id = {player} AND mode = 'streak' LIMIT {_ENTRIES}"
            )
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def _long_history(scene: _Scene) -> None:
    def nobody_is_leaving() -> bool:
        return not scene.server.sql("SELECT 1 FROM game_departure")

    def game_count(where: str) -> int:
        return int(scene.server.sql(f"SELECT count(*) FROM game_game WHERE {where}")[0][0])

    keen, friend = scene.visitors(2)
    await _give_long_history(scene, keen, friend)
    await scene.measure(
        "Nine data downloads of 50,000 games", (fetch(keen, "/account/data") for _ in range(9))
    )
    await scene.measure("Nine views of that profile", (fetch(keen, "/profile") for _ in range(9)))

    assert await fetch(keen, "/login", {"login": "pupil0", "password": _PASSWORD}) == 302
    await scene.measure(
        "Merging that guest into an account",
        [fetch(keen, "/account/bring", {"answer": "yes"})],
        nobody_is_leaving,
    )
    owners = "player0_id IN (SELECT id FROM game_player WHERE name = 'pupil0')"
    assert game_count(owners) > _SOLO_GAMES + _FRIEND_GAMES
    await scene.measure(
        "Deleting that account",
        [fetch(keen, "/account/delete", {"password": _PASSWORD})],
        nobody_is_leaving,
    )
    assert game_count("mode = 'streak'") == 0


async def beside_slow_work() -> None:
    with (
        socket.create_server(("127.0.0.1", 0)) as silent,
        serving(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}") as server,
    ):
        scene = _Scene(server.share_search_cache())
        await scene.measure("A bystander, with no load", ())
        for loads in (_sign_ups_and_resets, _reviews, _long_history, _pictures, _hints):
            await loads(scene)
