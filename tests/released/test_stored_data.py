"""What the released commit stored opens whole and plays on, however it reaches this one."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import UTC, date, datetime

import psycopg
import pytest

from tests.released.checkout import UNDER_TEST, unpacked
from tests.released.client import PASSWORD, assert_has, end_streak, known_part, play
from tests.support.server import ROOT

RELEASED = json.loads(unpacked("answers.json"))
GAMES, LOGINS = RELEASED["games"], RELEASED["logins"]
KEPT_TABLES = ("account", "player", "login", "game", "entry", "report", "ruling", "notice")
DAYS_OLD = (datetime.now(UTC).date() - date.fromisoformat(RELEASED["made_on"])).days


def bring_dates_up_to_today(database, dated_columns, later):
    """Or else one day the logins would expire, and the clean-up would delete games.

    The heartbeat stays, so the years in between count as one outage, as they would for a host.
    Returns each table's number of rows.
    """
    for table, column in database.execute(dated_columns).fetchall():
        change = f"{column} = {later.format(column=column, days=DAYS_OLD)}"
        database.execute(f"UPDATE {table} SET {change} WHERE {column} < '9000-01-01'")
    return row_counts(lambda query: database.execute(query).fetchall())


def unpack_sqlite(name, path):
    path.write_bytes(unpacked(name))
    with closing(sqlite3.connect(path)) as file, file:
        return bring_dates_up_to_today(
            file,
            "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c "
            "WHERE t.type = 'table' AND c.type = 'datetime'",
            "date(substr({column}, 1, 10), '{days} days') || substr({column}, 11)",
        )


def unpack_postgres(url):
    with psycopg.connect(url) as database:
        database.execute(unpacked("postgres.sql"))
    with psycopg.connect(url) as database:
        return bring_dates_up_to_today(
            database,
            "SELECT table_name, column_name FROM information_schema.columns "
            "WHERE table_schema = 'public' AND udt_name = 'timestamptz'",
            "{column} + {days} * interval '24 hours'",
        )


def row_counts(sql):
    return {table: sql(f"SELECT count(*) FROM game_{table}") for table in KEPT_TABLES}


def undated(answer):
    return json.loads(re.sub(r'"\d{4}-\d\d-\d\dT', '"', json.dumps(answer)))


@pytest.fixture(scope="module", params=["opened", "restored", "postgres-opened", "postgres-moved"])
def site(request, tmp_path_factory):
    folder, way = tmp_path_factory.mktemp("released"), request.param
    variables = {"SIXDOTS_SECRET_KEY": RELEASED["secret_key"]}
    if way.startswith("postgres"):
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    server = UNDER_TEST.server(folder, **variables)
    if way == "restored":
        counts = unpack_sqlite("backup.sqlite3", folder / "backup")
        server.manage("restore", str(folder / "backup"))
    elif way == "postgres-opened":
        counts = unpack_postgres(variables["DATABASE_URL"])
    else:
        counts = unpack_sqlite("sixdots.sqlite3", folder / "sixdots.sqlite3")
    if way == "postgres-moved":
        server.manage("move_to_postgres")
    try:
        assert row_counts(server.start().sql) == counts
        yield server
    finally:
        server.stop()
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def tabs_of(visitor):
    def open_tabs(label):
        return [visitor(LOGINS[name]).open(GAMES[label]["id"]) for name in GAMES[label]["players"]]

    return open_tabs


# The tests that only read come first: the others change the games.


def test_every_game_is_as_it_was(visitor):
    people = {name: visitor(login) for name, login in LOGINS.items()}
    for label, game in GAMES.items():
        player, before = people[game["players"][0]], game["state"]
        state = player.get(f"/api/games/{game['id']}")
        if before["clock"] and before["clock"]["running"]:
            mover, time_left = before["turn"], before["seats"][before["turn"]]["clock_ms"]
            assert state["seats"][mover]["clock_ms"] == pytest.approx(time_left, abs=120_000)
            state["seats"][mover]["clock_ms"] = time_left
        assert known_part(state, before) == before, label
        player.page(f"/g/{game['id']}")
        if state["status"] == "finished":
            player.page(f"/g/{game['id']}/review")


@pytest.mark.skipif(UNDER_TEST.folder != ROOT, reason="The released commit has no `start_ply`.")
def test_preset_lines_are_told_from_those_that_were_played(visitor):
    reader = visitor()
    starts = {
        label: reader.get(f"/api/games/{game['id']}")["start_ply"] for label, game in GAMES.items()
    }
    preset = {label for label, start_ply in starts.items() if start_ply > 0}
    assert preset == {"preset untouched", "preset finished"}


def test_everyone_is_still_logged_in_and_has_all_their_data(visitor):
    for name, before in undated(RELEASED["downloads"]).items():
        player = visitor(LOGINS[name])
        assert known_part(undated(player.get("/account/data")), before) == before, name
        player.page("/profile")
        player.page("/games")


def test_the_hall_of_fame_and_the_audit_log_are_as_they_were(visitor):
    ada = visitor(LOGINS["Ada"])
    assert_has(undated(ada.get("/api/hall-of-fame")), **undated(RELEASED["hall_of_fame"]))
    for row in RELEASED["hall_of_fame"]["entries"]:
        assert row["name"] in ada.page(row["url"])
        assert ada.get("/api/hall-of-fame", q=row["name"])["entries"][0]["url"] == row["url"]
    log = visitor(LOGINS["Mo"]).page("/admin/game/ruling/")
    assert [reason for reason in RELEASED["reasons"] if reason not in log] == []


def test_passwords_and_sanctions_hold(visitor):
    for name in ("Ada", "Zoë", "Mo"):
        player = visitor()
        player.submit("/login", login=name.upper(), password=PASSWORD)
        assert player.post("/api/me")["name"] == name
        assert not visitor(LOGINS[name]).request("GET", "/account/email").history, "logged out"
    banned, barred = visitor(LOGINS["Banned"]), visitor(LOGINS["Barred"])
    assert banned.refusal("POST", "/api/games", mode="local") == (403, "banned")
    entry = {"game": end_streak(barred, 1), "name": "Barred"}
    assert barred.refusal("POST", "/api/hall-of-fame", **entry) == (403, "banned")


def test_offers_invitations_and_undo_carry_on(tabs_of, visitor):
    ada, _ = tabs_of("rematch offered")
    rematch = visitor(LOGINS["Ada"]).open(ada.change("rematch")["next"])
    assert_has(rematch.state, your_seats=[1], score=[0, 1], clock={"seconds": 3600, "increment": 5})
    joined = visitor().post(f"/api/games/{GAMES['invitation']['id']}/join")
    assert_has(joined, status="playing", your_seats=[1])
    [pupil] = tabs_of("undone")
    assert pupil.change("undo", ply=2)["moves"] == []


def test_a_streak_carries_on_and_an_ended_one_can_be_saved(visitor):
    running = visitor(LOGINS["Ada"]).post("/api/games", mode="streak")
    assert_has(running, id=GAMES["streak running"]["id"], streak=2)
    li = visitor(LOGINS["李明"])
    saved = li.post("/api/hall-of-fame", game=GAMES["streak unsaved"]["id"], name="李明")
    assert_has(saved, rank=3, streak=2)


def test_every_unfinished_game_plays_to_its_end(tabs_of):
    unfinished = [label for label, game in GAMES.items() if game["state"]["status"] == "playing"]
    assert len(unfinished) == 20
    for label in unfinished:
        tabs = tabs_of(label)
        moves = tabs[0].state["moves"]
        state = play(tabs)
        assert (state["result"]["reason"], state["moves"][: len(moves)]) == ("closed", moves), label
