"""Writes `data/COMMIT/` with a checkout that has its own `.venv`. Needs PostgreSQL.

python -m tests.released.make_data PATH
"""

import gzip
import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.released.checkout import DATA, FIRST_RELEASE, Checkout
from tests.released.client import DOTS, Visitor, build_streak, end_streak, play
from tests.released.second_release import CLOCK, read_features, use_features
from tests.support.services import Postgres, postgres_programs

SECRET_KEY = "this key signs only the logins in the test data"
PRESET = [[0, 1], [2, 3], [0, 4], [2, 5]]


class Site(ExitStack):
    """Makes people, and remembers their games by label."""

    def __init__(self, server):
        super().__init__()
        self.server = server
        self.people = {}
        self.games = {}
        self.events = {}
        self.tokens = {}

    def guest(self, name):
        self.people[name] = self.enter_context(Visitor(self.server.url))
        self.people[name].post("/api/me/name", name=name)
        return self.people[name]

    def account(self, name, **more):
        return self.guest(name).sign_up(name, **more)

    def start(self, label, mode, host, *guests, **options):
        tabs = host.start(mode, *guests, **{"seat": 0, **options})
        names = {visitor: name for name, visitor in self.people.items()}
        players = [names[visitor] for visitor in (host, *guests)]
        self.games[label] = {"id": tabs[0].state["id"], "players": players}
        return tabs

    def number(self, table, **where):
        [(column, value)] = where.items()
        query = f"SELECT max(id) FROM game_{table} WHERE {column} = %s"
        return self.server.sql(query, value)[0][0]

    def rule(self, action, target, **more):
        reason = f"The reason for {action} of {target}"
        before = self.server.sql("SELECT count(*) FROM game_ruling")
        self.people["Mo"].submit(f"/admin/rule/{action}", target=target, reason=reason, **more)
        assert self.server.sql("SELECT count(*) FROM game_ruling") > before, action


def play_every_kind(site, ada, zoe, li):
    for variant in DOTS:
        friends = [zoe, li] if variant == "three-players" else [zoe]
        for mode, guests in {"friend": friends, "local": [], "practice": []}.items():
            for ending, lines in {"finished": None, "unfinished": 3}.items():
                label = f"{mode} {variant} {ending}"
                play(site.start(label, mode, ada, *guests, variant=variant, level="easy"), lines)


def play_friend_games(site, ada, zoe):
    flagged = site.start("flag fell", "friend", ada, zoe, clock={"seconds": 5})
    play(flagged, 2)
    play(site.start("clock running", "friend", ada, zoe, clock=CLOCK), 3)
    site.start("clock not started", "friend", ada, zoe, clock=CLOCK)
    site.start("invitation", "friend", ada, clock=CLOCK)
    site.start("with the AI", "friend", ada, zoe, variant="three-players", ai_seats=[2])
    site.start("cancelled", "friend", ada)[0].change("abort")
    site.start("called off", "friend", ada, zoe)[1].change("abort")

    tabs = site.start("rematch offered", "friend", ada, zoe, clock=CLOCK)
    play(tabs, 2)
    tabs[1].change("resign")
    tabs[1].change("rematch")
    tabs = site.start("rematch accepted", "friend", ada, zoe)
    play(tabs)
    rematch = [tab.change("rematch") for tab in tabs][-1]["next"]
    site.games["rematch"] = {**site.games["rematch accepted"], "id": rematch}
    flagged[0].until(lambda state: state["result"])


def practise(site, player):
    site.start("preset untouched", "practice", player, moves=PRESET)
    play(site.start("preset finished", "practice", player, moves=PRESET, level="hard"))
    [tab] = site.start("undone", "practice", player)
    play([tab], 4)
    tab.change("undo", ply=4)
    play(site.start("AI first", "practice", player, seat=1))


def save(player, name, wins=1):
    game_id = end_streak(player, wins)
    player.post("/api/hall-of-fame", game=game_id, name=name)
    return game_id


def run_streaks(site, ada, zoe, li):
    site.games["streak saved"] = {"id": save(ada, "Ada", 3), "players": ["Ada"]}
    save(zoe, "Zoë", 2)
    save(li, "李明")
    site.games["streak unsaved"] = {"id": end_streak(li, 2), "players": ["李明"]}
    build_streak(ada, 2)
    play(site.start("streak running", "streak", ada), 2)


def moderate(site, ada):
    site.account("Mo")
    site.server.manage("make_moderator", "Mo")
    for name in ("Hidden", "Barred", "Restored"):
        game_id = save(site.guest(name), name)
        ada.post("/api/reports", game=game_id, kind="cheating")
    site.rule("hide", site.number("entry", name="Hidden"))
    site.rule("bar", site.number("player", name="Barred"))
    site.rule("hide", site.number("entry", name="Restored"))
    site.rule("undo", site.number("ruling", kind="hide"))
    site.rule("dismiss", site.number("player", name="Restored"))

    play(site.start("ended by a ban", "friend", ada, site.guest("Banned")), 2)
    site.rule("ban", site.number("player", name="Banned"), length="for-good")
    rude = site.guest("Rude")
    game_id = site.start("ended by a moderator", "friend", ada, rude)[0].state["id"]
    site.rule("end", game_id)
    site.rule("replace", site.number("player", name="Rude"), old="Rude", new="Polite")
    ada.post("/api/reports", game=game_id, seat=1, kind="name")
    for name, verdict in {"Arse": "reject", "Spic and Span": "approve", "Twat": None}.items():
        assert site.guest(f"Held for {verdict}").post("/api/me/name", name=name)["held"]
        if verdict:
            site.rule(verdict, site.number("report", name=name))

    leaver = site.guest("Leaver")
    play(site.start("opponent deleted", "friend", ada, leaver))
    leaver.submit("/account/delete")
    del site.people["Leaver"]
    site.games["opponent deleted"]["players"] = ["Ada"]


def fill(server, release):
    """Returns what the site then answers."""
    with Site(server) as site:
        ada, zoe = site.account("Ada", email="ada@example.org"), site.account("Zoë")
        li = site.guest("李明")
        play_every_kind(site, ada, zoe, li)
        play_friend_games(site, ada, zoe)
        practise(site, site.guest("Pupil"))
        run_streaks(site, ada, zoe, li)
        moderate(site, ada)
        features = {}
        if release != FIRST_RELEASE:
            use_features(site)
            features = {
                "events": site.events,
                "tokens": site.tokens,
                "features": read_features(site.people, site.events),
            }
        for game in site.games.values():
            game["state"] = site.people[game["players"][0]].get(f"/api/games/{game['id']}")
        return {
            "made_on": datetime.now(UTC).date().isoformat(),
            "secret_key": SECRET_KEY,
            "logins": {name: visitor.login for name, visitor in site.people.items()},
            "downloads": {name: each.get("/account/data") for name, each in site.people.items()},
            "games": site.games,
            "hall_of_fame": ada.get("/api/hall-of-fame"),
            "reasons": [reason for (reason,) in server.sql("SELECT reason FROM game_ruling")],
            **features,
        }


def keep(content, path):
    path.parent.mkdir(exist_ok=True)
    Path(f"{path}.gz").write_bytes(gzip.compress(content, mtime=0))


def keep_sqlite(database, path):
    with closing(sqlite3.connect(database)) as file:
        file.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    keep(database.read_bytes(), path)


def keep_postgres(url, path):
    """As plain statements, without the lines that only psql reads."""
    dump = subprocess.check_output([postgres_programs() / "pg_dump", "--inserts", "-O", url])
    keep(re.sub(rb"(?m)^\\.*$", b"", dump), path)


def main(checkout, folder):
    head = ["git", "-C", checkout.folder, "rev-parse", "HEAD"]
    release = subprocess.check_output(head, text=True)[:7]
    kept = DATA / release
    server = checkout.server(folder, SIXDOTS_SECRET_KEY=SECRET_KEY).start()
    try:
        answers = fill(server, release)
    finally:
        server.stop(signal.SIGTERM)
    keep(json.dumps(answers, ensure_ascii=False).encode(), kept / "answers.json")
    keep_sqlite(folder / "sixdots.sqlite3", kept / "sixdots.sqlite3")

    # A backup of SQLite would be the same file again.
    postgres = Postgres().start()
    try:
        moved = checkout.server(folder, DATABASE_URL=postgres.new_database())
        moved.manage("move_to_postgres")
        moved.manage("backup", str(folder / "backup"))
        keep_postgres(moved.environment["DATABASE_URL"], kept / "postgres.sql")
    finally:
        postgres.remove()
    keep_sqlite(folder / "backup", kept / "backup.sqlite3")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Checkout(sys.argv[1]), Path(scratch))
