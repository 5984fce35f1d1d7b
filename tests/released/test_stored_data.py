"""What each release stored opens whole and plays on, however it reaches this one."""

import json
import re
import sqlite3
from contextlib import ExitStack, closing
from functools import partial

import pytest

from tests.released.checkout import FIRST_RELEASE, SECOND_RELEASE, UNDER_TEST
from tests.released.client import PASSWORD, Visitor, assert_has, end_streak, known_part, play
from tests.released.second_release import read_features
from tests.released.stored import answers_of, row_counts, unpack_postgres, unpack_sqlite
from tests.support.server import ROOT
from tests.support.services import wait_until

WAYS = ["opened", "restored", "postgres-opened"]
SECOND_SITES = [(SECOND_RELEASE, way) for way in (*WAYS, "postgres-moved")]
SITES = [*SECOND_SITES, *((FIRST_RELEASE, way) for way in WAYS)]

since_second_release = pytest.mark.parametrize("site", SECOND_SITES, ids="-".join, indirect=True)


def undated(answer):
    return json.loads(re.sub(r'"\d{4}-\d\d-\d\dT', '"', json.dumps(answer)))


def assert_copy_was_kept(release, folder, counts):
    """Whole, and in the release's own tables, so that the release can open it."""
    version = {FIRST_RELEASE: "0001", SECOND_RELEASE: "0016"}[release]
    copy = folder / f"backups/safety-copy-before-upgrade-from-{version}.sqlite3"
    with closing(sqlite3.connect(copy)) as file:
        assert row_counts(lambda query: file.execute(query).fetchall(), counts) == counts
        last = file.execute("SELECT max(name) FROM django_migrations WHERE app = 'game'")
        assert last.fetchone()[0].startswith(version)


@pytest.fixture(scope="module", params=SITES, ids="-".join)
def site(request, tmp_path_factory):
    folder, (release, way) = tmp_path_factory.mktemp("released"), request.param
    released = answers_of(release)
    variables = {"SIXDOTS_SECRET_KEY": released["secret_key"]}
    if way.startswith("postgres"):
        variables["DATABASE_URL"] = request.getfixturevalue("postgres").new_database()
    server = UNDER_TEST.server(folder, **variables)
    server.released = released
    if way == "restored":
        counts = unpack_sqlite(release, "backup.sqlite3", folder / "backup")
        server.manage("restore", str(folder / "backup"))
    elif way == "postgres-opened":
        counts = unpack_postgres(release, variables["DATABASE_URL"])
    else:
        counts = unpack_sqlite(release, "sixdots.sqlite3", folder / "sixdots.sqlite3")
    if way == "postgres-moved":
        server.manage("move_to_postgres")
    with ExitStack() as stack:
        stack.callback(server.launch().stop)
        assert row_counts(server.wait_until_ready().sql, counts) == counts
        if way.endswith("opened"):
            assert_copy_was_kept(release, folder, counts)
        # A player who stays away from an event's game soon loses it.
        for label, game in released["games"].items():
            for name in game["players"] if "under way" in label else ():
                stack.enter_context(Visitor(server.url, released["logins"][name])).open(game["id"])
        yield server
    assert "Traceback" not in server.log, server.log


@pytest.fixture
def released(site):
    return site.released


@pytest.fixture
def games(released):
    return released["games"]


@pytest.fixture
def person(visitor, released):
    return lambda name: visitor(released["logins"][name])


@pytest.fixture
def events(released):
    return released["events"]


@pytest.fixture
def tabs_of(person, games):
    return lambda label: [person(name).open(games[label]["id"]) for name in games[label]["players"]]


# The tests that only read come first: the others change the games.


def test_every_game_is_as_it_was(person, games, released):
    people = {name: person(name) for name in released["logins"]}
    for label, game in games.items():
        player, before = people[game["players"][0]], game["state"]
        state = player.get(f"/api/games/{game['id']}")
        if before["clock"] and before["clock"]["running"]:
            mover, time_left = before["turn"], before["seats"][before["turn"]]["clock_ms"]
            assert state["seats"][mover]["clock_ms"] == pytest.approx(time_left, abs=120_000)
            state["seats"][mover]["clock_ms"] = time_left
        before = {key: value for key, value in before.items() if key != "waited_ms"}
        assert known_part(state, before) == before, label
        player.page(f"/g/{game['id']}")
        if state["status"] == "finished":
            player.page(f"/g/{game['id']}/review")


@pytest.mark.skipif(UNDER_TEST.folder != ROOT, reason="The first release has no `start_ply`.")
def test_preset_lines_are_told_from_those_that_were_played(visitor, games):
    reader = visitor()
    starts = {
        label: reader.get(f"/api/games/{game['id']}")["start_ply"]
        for label, game in games.items()
        if "class" not in label
    }
    preset = {label for label, start_ply in starts.items() if start_ply > 0}
    assert preset == {"preset untouched", "preset finished"}


def test_everyone_is_still_logged_in_and_has_all_their_data(person, released):
    for name, before in undated(released["downloads"]).items():
        player = person(name)
        assert known_part(undated(player.get("/account/data")), before) == before, name
        player.page("/profile")
        player.page("/games")


def test_the_hall_of_fame_and_the_audit_log_are_as_they_were(person, released):
    ada = person("Ada")
    assert_has(undated(ada.get("/api/hall-of-fame")), **undated(released["hall_of_fame"]))
    for row in released["hall_of_fame"]["entries"]:
        assert row["name"] in ada.page(row["url"])
        assert ada.get("/api/hall-of-fame", q=row["name"])["entries"][0]["url"] == row["url"]
    log = person("Mo").page("/admin/game/ruling/")
    assert [reason for reason in released["reasons"] if reason not in log] == []


@since_second_release
def test_events_ratings_blocks_and_progress_are_as_they_were(person, events, released):
    people, before = {name: person(name) for name in released["logins"]}, released["features"]
    assert known_part(read_features(people, events), before) == before
    for event in events.values():
        people[event["host"]].page(f"/j/{event['code']}/results")
    assert "Run by the maths club." in people["Ada"].page("/about")


@since_second_release
def test_tokens_hold(visitor, released):
    def ask(name):
        bearer = {"Authorization": f"Bearer {released['tokens'][name]}"}
        return visitor().request("GET", "/api/me", headers=bearer)

    assert_has(ask("Robbie").json(), name="Robbie", bot=True)
    assert_has(ask("Grace").json(), name="Grace", bot=False)
    assert ask("revoked").status_code == 401


def test_passwords_and_sanctions_hold(visitor, person):
    for name in ("Ada", "Zoë", "Mo"):
        player = visitor()
        player.submit("/login", login=name.upper(), password=PASSWORD)
        assert player.post("/api/me")["name"] == name
        assert not person(name).request("GET", "/account/email").history, "logged out"
    banned, barred = person("Banned"), person("Barred")
    assert banned.refusal("POST", "/api/games", mode="local") == (403, "banned")
    entry = {"game": end_streak(barred, 1), "name": "Barred"}
    assert barred.refusal("POST", "/api/hall-of-fame", **entry) == (403, "banned")


def test_offers_invitations_and_undo_carry_on(tabs_of, visitor, person, games):
    ada, _ = tabs_of("rematch offered")
    rematch = person("Ada").open(ada.change("rematch")["next"])
    assert_has(rematch.state, your_seats=[1], score=[0, 1], clock={"seconds": 3600, "increment": 5})
    joined = visitor().post(f"/api/games/{games['invitation']['id']}/join")
    assert_has(joined, status="playing", your_seats=[1])
    [pupil] = tabs_of("undone")
    assert pupil.change("undo", ply=2)["moves"] == []


def test_a_streak_carries_on_and_an_ended_one_can_be_saved(person, games):
    running = person("Ada").post("/api/games", mode="streak")
    assert_has(running, id=games["streak running"]["id"], streak=2)
    li = person("李明")
    saved = li.post("/api/hall-of-fame", game=games["streak unsaved"]["id"], name="李明")
    assert_has(saved, rank=3, streak=2)


@since_second_release
def test_a_takeback_a_challenge_and_a_paused_class_carry_on(tabs_of, person, games, events):
    _, zoe = tabs_of("takeback asked")
    assert len(zoe.change("takeback")["moves"]) == 2
    _, zoe, _ = tabs_of("rematch offered by two")
    assert zoe.change("rematch")["next"]
    assert_has(person("Ada").post(f"/api/games/{games['challenge']['id']}/join"), status="playing")
    person("Teacher").post(f"/api/events/{events['Paused class']['code']}/control", do="resume")


def test_every_unfinished_game_plays_to_its_end(tabs_of, games):
    unfinished = [label for label, game in games.items() if game["state"]["status"] == "playing"]
    assert len(unfinished) in (20, 29)
    for label in unfinished:
        tabs = tabs_of(label)
        moves = tabs[0].state["moves"]
        state = play(tabs)
        assert (state["result"]["reason"], state["moves"][: len(moves)]) == ("closed", moves), label


def all_have_a_game(members, path):
    """Asking counts each of them as present."""
    return None not in [member.get(path)["you"]["game"] for member in members]


@since_second_release
def test_results_count_and_running_events_pair_again(person, events, released):
    grace, rating = person("Grace"), released["features"]["ratings"]["Grace"]
    wait_until(lambda: round(grace.get("/api/me")["ratings"]["classic"]["rating"]) != rating)
    for label in ("Running class", "Running arena"):
        path, names = f"/api/events/{events[label]['code']}", events[label]["members"]
        members = [person(name) for name in names]
        standings = members[0].get(path)["members"]
        assert [each["wins"] + each["losses"] for each in standings] == [2] * len(names)
        for member in members:
            member.post(f"{path}/ready", ready=True)
        wait_until(partial(all_have_a_game, members, path))
