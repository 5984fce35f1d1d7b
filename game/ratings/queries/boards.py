"""The boards. Each stops at `MOST_ROWS`, so reading one walks a bounded stretch of one index."""

import math
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from game.models import Rating
from game.ratings.rules import Board

PAGE_SIZE = 25
MOST_ROWS = 1_000


class Row(NamedTuple):
    rank: int
    player: int
    name: str
    rating: int
    results: int


class Page(NamedTuple):
    rows: list[Row]
    pages: int


def _listed(board: str, variant: str) -> QuerySet[Rating]:
    listed = Rating.objects.filter(board=board, variant=variant, listed_until__gt=timezone.now())
    return listed.order_by("-rating", "player")


def read_page(board: Board, variant: str, number: int) -> Page:
    players = list(_listed(board, variant).values_list("player", flat=True)[:MOST_ROWS])
    first = (number - 1) * PAGE_SIZE
    shown = players[first : first + PAGE_SIZE]
    found = Rating.objects.filter(player__in=shown, variant=variant).select_related("player")
    rows = [_row(first + 1 + shown.index(each.player_id), each) for each in found]
    return Page(sorted(rows), max(1, math.ceil(len(players) / PAGE_SIZE)))


def row_of(stored: Rating) -> Row | None:
    """None if the player is not on their board."""
    if not stored.board:
        return None
    listed = _listed(stored.board, stored.variant).filter(rating__gte=stored.rating)
    players = list(listed.values_list("player", flat=True)[:MOST_ROWS])
    is_listed = stored.player_id in players
    return _row(1 + players.index(stored.player_id), stored) if is_listed else None


def _row(rank: int, stored: Rating) -> Row:
    return Row(rank, stored.player_id, stored.player.name, round(stored.rating), stored.results)
