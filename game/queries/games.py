"""Games, read as `Match` values."""

import re
from collections.abc import Collection
from functools import reduce
from operator import or_

from django.db import connection
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game.models import Game
from game.models.columns import MATCH_VALUES, read_match
from game.models.game import PLAYER_FIELDS
from game.referee.match import ID_PATTERN, Match
from game.refusal import Refusal

_IDS_PER_QUERY = 5_000


def as_matches(games: QuerySet[Game]) -> list[Match]:
    return [read_match(row) for row in games.values(*MATCH_VALUES)]


def load_match(game_id: str) -> Match:
    found = load_matches([game_id]) if re.fullmatch(ID_PATTERN, game_id) else []
    if not found:
        raise Refusal("not_found", _("There is no such game. Check the link."))
    return found[0]


def load_matches(game_ids: Collection[str]) -> list[Match]:
    return as_matches(Game.objects.filter(pk__in=game_ids))


def stored_revisions(game_ids: list[str]) -> dict[str, int]:
    """Raw SQL, because the ORM spends longer preparing thousands of ids than reading them."""
    revisions: dict[str, int] = {}
    with connection.cursor() as cursor:
        for start in range(0, len(game_ids), _IDS_PER_QUERY):
            ids = game_ids[start : start + _IDS_PER_QUERY]
            if connection.vendor == "postgresql":
                cursor.execute("SELECT id, revision FROM game_game WHERE id = ANY(%s)", [ids])
            else:
                marks = ",".join(["%s"] * len(ids))
                cursor.execute(f"SELECT id, revision FROM game_game WHERE id IN ({marks})", ids)
            revisions.update(cursor.fetchall())
    return revisions


def games_of(player: int) -> QuerySet[Game]:
    return Game.objects.filter(reduce(or_, (Q(**{field: player}) for field in PLAYER_FIELDS)))


def due_games(now: int, limit: int) -> list[str]:
    due = Game.objects.filter(due_at__lte=now).order_by("due_at")
    return list(due.values_list("id", flat=True)[:limit])
