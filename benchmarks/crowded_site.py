"""Fills an empty database with players who each have a game and an entry."""

import itertools
from collections import Counter
from collections.abc import Iterable
from functools import partial
from random import Random
from typing import Any

from django.core.management import call_command
from django.db import connection, transaction
from django.db.models import Model
from django.db.models.expressions import DatabaseDefault
from django.test import Client
from django.utils import timezone

from game.accounts.actions.sign_up import sign_up
from game.fame.actions.save_streak import save_streak
from game.fame.queries.boards import read_page
from game.models import Account, Entry, Game, Player, SearchKey, Standing, Tally
from game.models.standing import PERIODS, TALLY_BITS, board_of, place_of
from game.names.search import search_keys
from game.play.actions.change import change_game
from game.play.actions.start import continue_streak
from game.players.guest_names import friendly_name
from game.referee.endings import end

_FIRST_ID = 1_000
_OWN_STREAKS = 150


def fill(entries: int) -> tuple[Client, dict[str, str]]:
    """Returns a logged-in player with 300 games and a low rank, and the pages to ask for."""
    call_command("migrate", verbosity=0)
    if Player.objects.exists():
        raise SystemExit("The benchmark needs an empty database.")
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET statement_timeout = 0; SET idle_in_transaction_session_timeout = 0")
    with transaction.atomic():
        _add_crowd(entries)
        client = _add_reader(entries)
    with connection.cursor() as cursor:
        # PostgreSQL gathers statistics by itself in time; SQLite runs without them.
        cursor.execute("ANALYZE" if connection.vendor == "postgresql" else "PRAGMA wal_checkpoint")
    last = read_page("all", 1).pages
    return client, {
        "first page, with own rank": "/hall-of-fame",
        "middle page": f"/hall-of-fame?page={last // 2}",
        "last full page": f"/hall-of-fame?page={last - 1}",
        "today": "/hall-of-fame?period=day",
        "search, one letter": "/hall-of-fame?q=b",
        "search, a last name": "/hall-of-fame?q=otter",
        "search, no match": "/hall-of-fame?q=zzz",
        "API, middle page": f"/api/hall-of-fame?page={last // 2}",
        "an entry": Entry.objects.latest("pk").get_absolute_url(),
        "profile": "/profile",
    }


def _add_crowd(entries: int) -> None:
    """Nobody has two entries, so the all-time board is as long as it can be."""
    rng, today = Random(1), timezone.localdate()
    names = [friendly_name() for _ in range(5_000)]
    keys = {name: search_keys(name) for name in names}
    crowd = [
        (number, rng.choice(names), 1 + int(rng.expovariate(0.5)))
        for number in range(_FIRST_ID, _FIRST_ID + entries)
    ]
    _insert(Player(ban_reason=""), ("id", "name"), (each[:2] for each in crowd))
    lost = Game(
        mode="streak",
        variant="classic",
        status="finished",
        moves="AB0 CD1 AC0 EF1 BC0",
        kinds="ha",
        loser=0,
        waiting_since=0,
        finished_at=timezone.now(),
    )
    games = ((f"{number:012}", f"{number:012}", number, wins) for number, _, wins in crowd)
    _insert(lost, ("id", "series", "player0_id", "round"), games)
    saved = ((number, f"{number:012}", number, name, wins) for number, name, wins in crowd)
    _insert(Entry(), ("id", "game_id", "player_id", "name", "streak"), saved)

    tallies: Counter[tuple[int, int, int]] = Counter()
    standing_ids = itertools.count(_FIRST_ID)
    for period, share in zip(PERIODS, (1, 10, 50), strict=True):
        board = board_of(period, today)
        standings = [
            (place_of(wins, number), number, next(standing_ids), keys[name])
            for number, name, wins in crowd[-entries // share :]
        ]
        _insert(
            Standing(board=board),
            ("id", "place", "entry_id", "player_id", "name_key"),
            (
                (pk, place, number, number, b" ".join(found))
                for place, number, pk, found in standings
            ),
        )
        _insert(
            SearchKey(board=board),
            ("standing_id", "place", "key"),
            ((pk, place, key) for place, _, pk, found in standings for key in found),
        )
        tallies.update(
            (board, bits, row[0] >> bits << bits) for row in standings for bits in TALLY_BITS
        )
    rows = ((*key, count) for key, count in tallies.items())
    _insert(Tally(), ("board", "bits", "start", "count"), rows)


def _insert(like: Model, columns: tuple[str, ...], rows: Iterable[tuple[Any, ...]]) -> None:
    """Raw SQL, for speed. Columns that are not named take their values from `like`."""
    fixed = {
        field.column: field.get_db_prep_save(getattr(like, field.attname), connection)
        for field in like._meta.concrete_fields
        if field.column not in (*columns, "id")
        and not isinstance(getattr(like, field.attname), DatabaseDefault)
    }
    names = (*columns, *fixed)
    marks = ", ".join(["%s"] * len(names))
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -400000")
        cursor.executemany(
            f"INSERT INTO {like._meta.db_table} ({', '.join(map(str, names))}) VALUES ({marks})",
            [(*row, *fixed.values()) for row in rows],
        )
        if connection.vendor == "sqlite":
            cursor.execute("PRAGMA cache_size = -2000")


def _add_reader(entries: int) -> Client:
    """Through the real actions, after the crowd, so that their entry is at the very bottom."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT setval('game_entry_id_seq', %s)", [_FIRST_ID + entries])
    account = Account(username="Reader")
    player = sign_up(account, None)
    for _ in range(_OWN_STREAKS):
        for loser in (1, 0):
            game = continue_streak(player).id
            change_game(game, partial(end, reason="resigned", loser=loser))
    save_streak(player, game, "")
    client = Client(HTTP_HOST="localhost")
    client.force_login(account)
    return client
