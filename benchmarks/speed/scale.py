"""What a move costs with ten times the open sockets, or ten times the stored games."""

import asyncio
import sqlite3
from contextlib import closing
from itertools import cycle

from benchmarks.speed.filling import copy_rows
from benchmarks.speed.rig import (
    CLIENT_CORE,
    GAMES_AT_ONCE,
    SERVER_CORE,
    move_to,
    processor_seconds,
    report,
    resident_kilobytes,
    serving,
    serving_boardgame,
    set_tables,
    settle,
)
from benchmarks.speed.sites import Boardgame, Site, SixDots, Table
from benchmarks.speed.throughput import Meter, compare
from tests.support.server import Server

_PING_EVERY_SECONDS = 15
"""As a browser does when no clock runs."""
_IDLE_SOCKETS = 10_000
_GAMES_A_PLAYER = 10
_RUNS = 7
"""The differences sought are smaller than the spread of three runs."""


async def _keep_pinging(tables: list[Table]) -> None:
    wires = [wire for table in tables for wire in table.wires]
    each_tick = len(wires) // (10 * _PING_EVERY_SECONDS)
    for number, wire in enumerate(cycle(wires)):
        wire.send('{"type":"ping"}')
        if number % each_tick == 0:
            await asyncio.sleep(0.1)


async def _kilobytes_a_socket(server: Server, site: Site) -> tuple[float, list[Table]]:
    await Meter(site).play_round()
    await settle()
    before = resident_kilobytes(server)
    tables = await set_tables(site, _IDLE_SOCKETS // 2)
    await settle()
    return (resident_kilobytes(server) - before) / _IDLE_SOCKETS, tables


async def idle_sockets() -> None:
    with serving() as server:
        ours, tables = await _kilobytes_a_socket(server, SixDots(server.url))
        pinger = asyncio.create_task(_keep_pinging(tables))
        await asyncio.sleep(_PING_EVERY_SECONDS)
        before = processor_seconds(server)
        await asyncio.sleep(_PING_EVERY_SECONDS)
        share = (processor_seconds(server) - before) / _PING_EVERY_SECONDS
        pinger.cancel()
        for table in tables:
            table.close()
    report(f"{_IDLE_SOCKETS:,} idle sockets that ping", f"{share:.1%} of a core")
    with serving_boardgame() as peer:
        theirs, _ = await _kilobytes_a_socket(peer, Boardgame(peer.url))
    report("Memory for each", f"{ours:.1f} KB; boardgame.io {theirs:.1f} KB; {ours / theirs:.2f}x")


async def sockets() -> None:
    with serving() as few, serving() as many:
        servers: dict[str, Server] = {}
        sites, pingers = {}, []

        def clear_the_core_for(measured: str) -> None:
            """The other server's idle sockets would slow this one too, and hide the difference."""
            for name, server in servers.items():
                move_to(SERVER_CORE if name == measured else CLIENT_CORE, server)

        for server, count in ((few, 1_000), (many, 10_000)):
            name = f"With {count:,} sockets open"
            site = sites[name] = SixDots(server.url)
            servers[name] = server
            idle = await set_tables(site, count // 2 - GAMES_AT_ONCE)
            pingers.append(asyncio.create_task(_keep_pinging(idle)))
        await settle()
        with_few, with_many = await compare(dict(sites), _RUNS, clear_the_core_for)
        for pinger in pingers:
            pinger.cancel()
    report("A move with ten times the sockets", f"costs {with_few / with_many - 1:+.0%}")


def store_games(server: Server, count: int) -> None:
    players = count // _GAMES_A_PLAYER
    anyone, new_id = f"1 + abs(random()) % {players}", "hex(randomblob(6))"
    with closing(sqlite3.connect(server.data_dir / "sixdots.sqlite3", timeout=60)) as database:
        database.execute("PRAGMA cache_size = -500000")
        with database:
            copy_rows(database, "game_player", players, id="NULL")
            changes = {"id": new_id, "series": new_id, "player0_id": anyone, "player1_id": anyone}
            copy_rows(database, "game_game", count, **changes)
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def stored_games() -> None:
    with serving() as small, serving() as large:
        sites = {}
        for server, count in ((small, 100_000), (large, 1_000_000)):
            site = sites[f"With {count:,} stored games"] = SixDots(server.url)
            await Meter(site).play_round(1)
            await settle()
            store_games(server, count)
        size = (large.data_dir / "sixdots.sqlite3").stat().st_size / 1_000_000
        report("Disk for each stored game, with its indexes", f"{size:.0f} bytes")
        with_few, with_many = await compare(dict(sites), _RUNS)
    report("A move with ten times the games", f"costs {with_few / with_many - 1:+.0%}")
