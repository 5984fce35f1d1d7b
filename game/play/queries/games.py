"""Games, read as `Match` values."""

import re
from functools import cache, reduce
from operator import or_
from typing import Any

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.models import Game
from game.models.columns import MATCH_VALUES, read_match
from game.models.game import PLAYER_FIELDS
from game.referee.match import ID_PATTERN, Match

_IDS_PER_QUERY = 5_000


def as_matches(games: QuerySet[Game]) -> list[Match]:
    return [read_match(row) for row in games.values(*MATCH_VALUES)]


def load_match(game_id: str) -> Match:
    found = load_matches([game_id]) if re.fullmatch(ID_PATTERN, game_id) else []
    if not found:
        raise Refusal("not_found", _("There is no such game. Check the link."))
    return found[0]


def load_matches(game_ids: list[str]) -> list[Match]:
    rows = _select_by_id(MATCH_VALUES, game_ids)
    return [read_match(dict(zip(MATCH_VALUES, row, strict=True))) for row in rows]


def stored_revisions(game_ids: list[str]) -> dict[str, int]:
    return dict(_select_by_id(("id", "revision"), game_ids))


def _select_by_id(values: tuple[str, ...], game_ids: list[str]) -> list[Any]:
    """Skips the ORM, which takes far longer to prepare these queries than they take to run."""
    select, rows = _select(values), []
    with connection.cursor() as cursor:
        for start in range(0, len(game_ids), _IDS_PER_QUERY):
            ids = game_ids[start : start + _IDS_PER_QUERY]
            if connection.vendor == "postgresql":
                cursor.execute(f"{select} WHERE game_game.id = ANY(%s)", [ids])
            else:
                marks = ",".join(["%s"] * len(ids))
                cursor.execute(f"{select} WHERE game_game.id IN ({marks})", ids)
            rows += cursor.fetchall()
    return rows


@cache
def _select(values: tuple[str, ...]) -> str:
    return str(Game.objects.values_list(*values).query)


def games_of(player: int) -> QuerySet[Game]:
    return Game.objects.filter(reduce(or_, (Q(**{field: player}) for field in PLAYER_FIELDS)))


def due_games(now: int, limit: int) -> list[str]:
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    return list(due.values_list("id", flat=True)[:limit])
