"""Reading the boards. `game.models.standing` explains places and tallies."""

import math
from datetime import datetime
from itertools import pairwise
from typing import Any, NamedTuple

from django.db.models import BigIntegerField, F, Func, OuterRef, Q, QuerySet, Subquery, Sum
from django.db.models.functions import Coalesce
from django.utils import timezone

from game.models import Entry, Standing, Tally
from game.models.standing import (
    ALL_TIME,
    LAST_ENTRY,
    PLACE_BITS,
    TALLY_BITS,
    Period,
    board_of,
    place_of,
)
from game.names.keys import searchable

PAGE_SIZE = 25
MAX_OWN_ROWS = 5

_LEVELS = tuple(pairwise((PLACE_BITS, *TALLY_BITS)))
"""For each width of tally, its parent's bits and its own."""
_COLUMNS = ("entry__name", "entry__streak", "entry__saved_at", "entry__game", "player")


class Row(NamedTuple):
    rank: int
    name: str
    streak: int
    saved_at: datetime
    game: str
    player: int
    account: int | None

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
    found = chosen.order_by("place").values_list(*_COLUMNS, "player__account")
    return Page([Row(rank, *columns) for rank, columns in enumerate(found, first + 1)], total)


def own_rows(period: Period, player: int) -> list[Row]:
    """One for an account; for a guest, one for each of their best few names."""
    own = Standing.objects.filter(player=player, board=_current(period)).order_by("place")
    return _ranked(Q(pk__in=own.values("pk")[:MAX_OWN_ROWS]))


def search(period: Period, text: str) -> list[Row]:
    """A pageful of names whose first or last word starts with `text`, exact matches first."""
    prefix = searchable(text).encode()
    if not prefix:
        return []
    standings = Standing.objects.filter(board=_current(period))
    matches = Q()
    for key in ("name_key", "surname_key"):
        found = standings.filter(**{f"{key}__gte": prefix, f"{key}__lt": prefix + b"\xff"})
        matches |= Q(pk__in=found.order_by(key, "place").values("pk")[:PAGE_SIZE])
    return _ranked(matches)


def rank_for(streak: int, entry: int = LAST_ENTRY) -> int:
    """The all-time rank of an entry, or of a streak of this length if it were saved now."""
    place = place_of(streak, entry)
    tallies = Q()
    for parent_bits, bits in _LEVELS:
        parent, own = place >> parent_bits << parent_bits, place >> bits << bits
        tallies |= Q(board=ALL_TIME, bits=bits, start__gte=parent, start__lt=own)
    ahead: int = Tally.objects.filter(tallies).aggregate(ahead=Sum("count", default=0))["ahead"]
    close = Standing.objects.filter(board=ALL_TIME, place__gte=own, place__lt=place)
    return ahead + close.count() + 1


def _ranked(which: Q) -> list[Row]:
    """`rank_for`, worked out by the database for many standings in one query."""

    def start_of(bits: int) -> Any:
        return OuterRef("place").bitrightshift(bits).bitleftshift(bits)

    def total(rows: QuerySet[Any], function: str, field: str) -> Any:
        added = Func(F(field), function=function, output_field=BigIntegerField())
        same_board = rows.filter(board=OuterRef("board"))
        return Coalesce(Subquery(same_board.values(total=added)), 0, output_field=BigIntegerField())

    close = Standing.objects.filter(
        place__gte=start_of(TALLY_BITS[-1]), place__lte=OuterRef("place")
    )
    rank = total(close, "COUNT", "place")
    for parent_bits, bits in _LEVELS:
        ahead = Tally.objects.filter(
            bits=bits, start__gte=start_of(parent_bits), start__lt=start_of(bits)
        )
        rank += total(ahead, "SUM", "count")
    ranked = Standing.objects.filter(which).annotate(rank=rank)
    return sorted(map(Row._make, ranked.values_list("rank", *_COLUMNS, "player__account")))
