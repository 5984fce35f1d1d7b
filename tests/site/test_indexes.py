"""Queries that run often or over all games must not read or sort a whole table."""

import re
from itertools import cycle

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.events.queries import games_in
from game.models import Game
from game.play.queries.fair_play import FairPlay
from game.play.queries.games import unfinished_games_of
from game.play.queries.streaks import running_streak, streak_games, unsaved_streaks
from game.play.queries.waiting import waiting_revisions
from game.sim.variants import CLASSIC
from game.site.clean_up import stale_rows
from tests.support.people import Person

pytestmark = pytest.mark.django_db

WHOLE_TABLE = re.compile(r"SCAN game_game$|Seq Scan on game_game|TEMP B-TREE|Sort", re.MULTILINE)
QUERIES = {
    "dead invitations": (lambda: stale_rows()["invitations"], "games_aborted"),
    "games of nobody": (lambda: stale_rows()["games"], "games_of_nobody"),
    "latest streak game": (lambda: streak_games(1).order_by("-created_at")[:1], "streak_games"),
    "unsaved streak": (lambda: unsaved_streaks(1)[:1], "streak_games"),
    "unfinished games": (lambda: unfinished_games_of(1), "unfinished"),
    "an event's games": (lambda: games_in("K7M2QX"), "games_by_event"),
}


def give_the_planner_statistics():
    """For an empty table, PostgreSQL finds any index as good as any other."""
    ada = Person()
    row = Game.objects.filter(pk=ada.resign(ada.game_with(Person()))).values().get()
    ids = (f"{number:012}" for number in range(500))
    Game.objects.bulk_create(
        Game(**{**row, "id": each, "series": each, "player1_id": opponent})
        for each, opponent in zip(ids, cycle((row["player1_id"], None)))
    )
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE game_game")
        cursor.execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")


@pytest.mark.parametrize("name", QUERIES)
def test_the_query_uses_its_index(name):
    query, index = QUERIES[name]
    if connection.vendor == "postgresql":
        give_the_planner_statistics()
    plan = query().explain()
    assert index in plan, plan
    assert not WHOLE_TABLE.search(plan), plan


@pytest.mark.not_repeated
@pytest.mark.parametrize(
    ("read", "index"),
    [
        (running_streak, "unfinished_by_player0"),
        (lambda player: FairPlay(player, CLASSIC), "unfinished_by_player0"),
        *(
            (lambda player: waiting_revisions([player]), f"{index}_by_player{seat}")
            for seat in range(3)
            for index in ("unfinished", "news")
        ),
    ],
)
def test_a_long_history_is_not_searched_for_a_game_that_waits(read, index):
    with CaptureQueriesContext(connection) as queries:
        read(1)
    with connection.cursor() as cursor:
        on_games = [query["sql"] for query in queries if "game_game" in query["sql"]]
        plan = str(cursor.execute(f"EXPLAIN QUERY PLAN {on_games[-1]}").fetchall())
    assert index in plan and "games_by_starter" not in plan, plan
