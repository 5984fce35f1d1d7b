"""The released lists of opponents and activities become rows that say the same."""

import sqlite3
from contextlib import closing

from tests.released.checkout import SECOND_RELEASE
from tests.released.stored import unpack_sqlite
from tests.support.server import Server


def test_pairings_and_activities_are_carried_over_even_for_a_deleted_player(tmp_path):
    path = tmp_path / "sixdots.sqlite3"
    unpack_sqlite(SECOND_RELEASE, path.name, path)
    with closing(sqlite3.connect(path)) as old, old:
        [(gone,)] = old.execute(
            "SELECT min(player0_id) FROM game_game WHERE kinds = 'hh' AND event > ''"
        )
        for table, column in (("game", "player0"), ("game", "player1"), ("member", "player")):
            old.execute(f"UPDATE game_{table} SET {column}_id = NULL WHERE {column}_id = {gone}")
        columns = "id, opponents, start_balance, finished"
        members = old.execute(f"SELECT {columns} FROM game_member").fetchall()
    assert all(any(member[column] for member in members) for column in (1, 2, 3))

    Server(tmp_path).manage("migrate")

    with closing(sqlite3.connect(path)) as new:
        pairs = new.execute("SELECT first_id, second_id FROM game_pairing ORDER BY id").fetchall()
        done = new.execute("SELECT member_id, activity FROM game_finishedactivity").fetchall()
    for member, opponents, start_balance, finished in members:
        met = [(a == member, b if a == member else a) for a, b in pairs if member in (a, b)]
        assert [str(other or 0) for _, other in met] == opponents.split()
        assert sum(1 if started else -1 for started, _ in met) == start_balance
        assert {activity for who, activity in done if who == member} == set(finished.split())
