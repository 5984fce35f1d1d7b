"""Reading the boards. `game.models.standing` explains places and tallies."""

import math
from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from django.db import connection
from django.db.models import IntegerField, OuterRef, Subquery, TextField, Value
from django.db.models.expressions import RawSQL
from django.db.models.functions import Coalesce, NullIf
from django.utils import timezone

from game.models import Entry, Game, SearchKey, Standing, Tally
from game.models.standing import (
    ALL_TIME,
    LAST_ENTRY,
    PLACE_BITS,
    TALLY_BITS,
    Period,
    board_of,
    place_of,
)
from game.names.search import as_key

PAGE_SIZE = 25
MAX_OWN_ROWS = 5
_READ_FROM_THE_TOP = 1_000

_LEVELS = tuple(pairwise((PLACE_BITS, *TALLY_BITS)))
"""For each width of tally, its parent's bits and its own."""
_LAST_WIN = Game.objects.filter(
    series=OuterRef("entry__game__series"), round=OuterRef("entry__game__round") - 1
).values("moves")
"""Its board is shown for a streak that was given up on an empty one."""
_COLUMNS = (
    "entry__name",
    "entry__streak",
    "entry__saved_at",
    "entry__game",
    "player",
    "player__account",
    "entry__chances_taken",
    "entry__chances_offered",
    Coalesce(
        NullIf("entry__game__moves", Value("")),
        Subquery(_LAST_WIN),
        Value(""),
        output_field=TextField(),
    ),
)


def _rank_sql() -> str:
    """The rank of `game_standing`: the ranges before its own, then the rows before it in that.

    Raw SQL, because the ORM takes longer to build it than the database takes to run it.
    """

    def start(bits: int) -> str:
        return f"((game_standing.place >> {bits}) << {bits})"

    ranges = " + ".join(
        f"""(SELECT COALESCE(SUM(count), 0) FROM game_tally
        WHERE board = game_standing.board AND bits = {bits}
        AND start >= {start(parent_bits)} AND start < {start(bits)})"""
        for parent_bits, bits in _LEVELS
    )
    rows = f"""(SELECT COUNT(*) FROM game_standing AS near WHERE near.board = game_standing.board
        AND near.place >= {start(TALLY_BITS[-1])} AND near.place < game_standing.place)"""
    return f"1 + {ranges} + {rows}"


_RANK = _rank_sql()


class Row(NamedTuple):
    rank: int
    name: str
    streak: int
    saved_at: datetime
    game: str
    player: int
    account: int | None
    chances_taken: int
    chances_offered: int
    last_moves: str

    @property
    def url(self) -> str:
        return Entry(game_id=self.game).get_absolute_url()


class Page(NamedTuple):
    rows: list[Row]
    total: int

    @property
    def pages(self) -> int:
        return max(1, math.ceil(self.total / PAGE_SIZE))


def _current(period: Period) -> int:
    return board_of(period, timezone.localdate())


def read_page(period: Period, number: int) -> Page:
    """Walks down the tallies to the range that holds the page's first row."""
    board, first = _current(period), (number - 1) * PAGE_SIZE
    start, to_skip, total = 0, first, 0
    for parent_bits, bits in _LEVELS:
        tallies = Tally.objects.filter(
            board=board, bits=bits, start__gte=start, start__lt=start + (1 << parent_bits)
        )
        ranges = list(tallies.order_by("start").values_list("start", "count"))
        total = total or sum(count for _, count in ranges)
        if first >= total:
            return Page([], total)
        for start, count in ranges:  # noqa: B007
            if to_skip < count:
                break
            to_skip -= count
    onward = Standing.objects.filter(board=board, place__gte=start).order_by("place")
    chosen = Standing.objects.filter(pk__in=onward.values("pk")[to_skip : to_skip + PAGE_SIZE])
    found = chosen.order_by("place").values_list(*_COLUMNS)
    return Page([Row(rank, *columns) for rank, columns in enumerate(found, first + 1)], total)


def own_rows(period: Period, player: int) -> list[Row]:
    """One for an account; for a guest, one for each of their best few names."""
    own = Standing.objects.filter(player=player, board=_current(period)).order_by("place")
    return _ranked(own.values_list("pk", flat=True)[:MAX_OWN_ROWS])


def search(period: Period, text: str) -> list[Row]:
    """The best pageful of names with a word that starts with `text`, and of those that end in it.

    The second lets Sam be found below any number of Samanthas.
    """
    prefix, board = as_key(text), _current(period)
    if not prefix:
        return []
    keys = SearchKey.objects.filter(board=board).order_by("place").values_list("place", flat=True)
    best = _matches_near_the_top(board, prefix)
    if len(best) < PAGE_SIZE:
        best = list(keys.filter(key__gte=prefix, key__lt=prefix + b"\xff").distinct()[:PAGE_SIZE])
    places = {*best, *keys.filter(key=prefix)[:PAGE_SIZE]}
    found = Standing.objects.filter(board=board, place__in=places)
    return _ranked(found.values_list("pk", flat=True))


def _matches_near_the_top(board: int, prefix: bytes) -> list[int]:
    """A common prefix fills its page here, which saves sorting all of its many matches."""
    top = Standing.objects.filter(board=board).order_by("place")[:_READ_FROM_THE_TOP]
    names = top.values_list("place", "name_key")
    return [place for place, key in names if b" " + prefix in b" " + key][:PAGE_SIZE]


def rank_for(streak: int, entry: int = LAST_ENTRY) -> int:
    """The all-time rank of an entry, or of a streak of this length if it were saved now."""
    spot = "(SELECT %s AS board, CAST(%s AS BIGINT) AS place) AS game_standing"
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {_RANK} FROM {spot}", [ALL_TIME, place_of(streak, entry)])
        return int(cursor.fetchone()[0])


def _ranked(standings: Iterable[int]) -> list[Row]:
    chosen = Standing.objects.filter(pk__in=standings)
    ranked = chosen.annotate(rank=RawSQL(_RANK, (), IntegerField()))
    return sorted(map(Row._make, ranked.values_list("rank", *_COLUMNS)))
