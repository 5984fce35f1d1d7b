"""Games, read as `Match` values."""

import re
from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_
from typing import Any

from django.core.paginator import Paginator
from django.db import connection
from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from game.common.helpings import in_helpings
from game.common.refusal import Refusal
from game.models import Event, Game, Host, Member, Player, Pupil
from game.models.columns import MATCH_VALUES, PERSON_FIELDS, read_match
from game.models.event import NEVER_CAME
from game.models.game import PLAYER_FIELDS
from game.referee.match import ID_PATTERN, Match
from game.referee.terms import modes_with

GAMES_PER_PAGE = 50
_IDS_PER_QUERY = 5_000
_EXPORTED_AT_ONCE = 200


def _column(value: str) -> str:
    person, _join, field = value.rpartition("__")
    fields: Any = (Player if person else Game)._meta
    return f"{person or 'g'}.{fields.get_field(field).column}"


_SELECT_MATCHES = f"SELECT {', '.join(map(_column, MATCH_VALUES))} FROM game_game g" + "".join(
    f" LEFT JOIN game_player {field} ON {field}.id = g.{field}_id" for field in PERSON_FIELDS
)


def as_matches(games: QuerySet[Game]) -> list[Match]:
    return [read_match(row) for row in games.values(*MATCH_VALUES)]


def page_of_matches(games: QuerySet[Game], page: int) -> tuple[list[Match], int]:
    """With the number of pages. A page past the last is empty."""
    start = (page - 1) * GAMES_PER_PAGE
    pages = Paginator(games, GAMES_PER_PAGE).num_pages
    return as_matches(games[start : start + GAMES_PER_PAGE]) if page <= pages else [], pages


def load_match(game_id: str) -> Match:
    found = load_matches([game_id]) if re.fullmatch(ID_PATTERN, game_id) else []
    if not found:
        raise Refusal("not_found", _("There is no such game. Check the link."))
    return found[0]


def load_matches(game_ids: list[str]) -> list[Match]:
    """Every arriving socket asks, and the ORM needs 2 ms to list a match's columns."""
    matches = []
    with connection.cursor() as cursor:
        for ids in in_helpings(game_ids, _IDS_PER_QUERY):
            cursor.execute(f"{_SELECT_MATCHES} WHERE g.id IN ({','.join(['%s'] * len(ids))})", ids)
            matches += [read_match(dict(zip(MATCH_VALUES, row, strict=True))) for row in cursor]
    return list(map(_with_latest, matches))


def games_to_export(games: QuerySet[Game], *order: str) -> Iterator[tuple[Match, Any]]:
    """Each with its row. Its board is empty, as playing the moves would take most of the time.

    Not by `iterator()`, whose cursor a pooler loses outside a transaction.
    """
    game_ids = list(games.order_by(*order).values_list("pk", flat=True))
    for ids in in_helpings(game_ids, _EXPORTED_AT_ONCE):
        helping = Game.objects.filter(pk__in=ids).order_by(*order)
        for row in helping.values(*MATCH_VALUES, "created_at", "finished_at"):
            yield read_match({**row, "moves": ""}), row


def _with_latest(match: Match) -> Match:
    if match.next_id is None:
        return match
    newest_first = Game.objects.filter(series=match.series).order_by("-round")
    return match._replace(latest_id=newest_first.values_list("id", flat=True).first())


def game_before(match: Match) -> Match | None:
    earlier = as_matches(Game.objects.filter(series=match.series, round=match.round - 1))
    return earlier[0] if earlier else None


def stored_revisions(game_ids: list[str]) -> dict[str, int]:
    revisions = Game.objects.values_list("id", "revision")
    helpings = in_helpings(game_ids, _IDS_PER_QUERY)
    return dict(row for ids in helpings for row in revisions.filter(pk__in=ids))


def games_of(player: int) -> QuerySet[Game]:
    return Game.objects.filter(reduce(or_, (Q(**{field: player}) for field in PLAYER_FIELDS)))


def finished_games_of(player: int) -> QuerySet[Game]:
    """Newest first."""
    return games_of(player).filter(status="finished").order_by("-finished_at", "id")


def unfinished_games_of(*players: int) -> QuerySet[Game]:
    # Each seat's test repeats the condition of its partial index, so that SQLite uses it.
    seats = (
        Q(finished_at=None, **{f"{field}__isnull": False, f"{field}__in": players})
        for field in PLAYER_FIELDS
    )
    return Game.objects.filter(reduce(or_, seats))


def challenges_to(*players: int) -> QuerySet[Game]:
    return Game.objects.filter(invitee__isnull=False, invitee__in=players, status="waiting")


def paired_games(players: Collection[int]) -> dict[int, str]:
    """The id of each one's unfinished paired game, if they have one."""
    # Asked for the mode, SQLite would search the index of everyone's paired games.
    rows = unfinished_games_of(*players).values_list("id", "mode", "player0", "player1")
    paired = [(game, seats) for game, mode, *seats in rows if mode == "paired"]
    return {player: game for game, seats in paired for player in seats if player in players}


def recorded(games: QuerySet[Game]) -> QuerySet[Game]:
    """Those that count in a record: not ones with preset lines, hints or undo."""
    return games.filter(mode__in=modes_with("recorded"), start_ply=0, is_assisted=False)


def onlookers_of(code: str) -> set[int]:
    """Of a class's tournament: the members of the lesson that it ends, or else the class."""
    lesson = Event.objects.filter(pk=code).values("lesson")
    members = Member.objects.filter(event__in=lesson, is_removed=False).exclude(NEVER_CAME)
    group = Event.objects.filter(pk=code, lesson=None, kind="tournament").values("group")
    pupils = Pupil.objects.filter(group__in=group)
    removed = Member.objects.filter(event=code, is_removed=True)
    players = members.values("player").union(pupils.values("player"))
    found = {row["player"] for row in players} - set(removed.values_list("player", flat=True))
    return {player for player in found if player}


def may_see_event_game(match: Match, player: int | None) -> bool:
    """Its hosts, members and onlookers may. While names or standings are hidden, its players."""
    if player is None:
        return False
    member = Member.objects.filter(event=match.terms.event, player=player, is_removed=False)
    if player not in match.players:
        member = member.exclude(NEVER_CAME)
        member = member.filter(event__hides_names=False, event__hides_standings=False)
    if member.exists() or Host.objects.filter(event=match.terms.event, player=player).exists():
        return True
    shown = Event.objects.filter(pk=match.terms.event, kind="tournament", hides_names=False)
    return shown.exists() and player in onlookers_of(match.terms.event or "")
