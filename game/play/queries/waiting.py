"""What waits on a player: one list, which the notice, the tab's title and `/games` present."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from datetime import timedelta
from typing import NamedTuple

from django.db import connection
from django.db.models import Q
from django.utils import timezone

from game.models import Game, Member, Player, Seek
from game.models.game import MAX_SEATS, PLAYER_FIELDS
from game.play.queries.games import games_of, load_matches
from game.play.queries.open_tasks import OpenTask, open_tasks
from game.play.queries.reach import out_of_reach
from game.referee.match import Match
from game.referee.terms import DAY_MS, modes_with
from game.referee.waiting import REQUESTS, Kind, what_waits

NEWS_KEPT_FOR = timedelta(days=14)
REMATCH_LIKELY_FOR = timedelta(hours=1)
"""After a game at one sitting, whoever offered one has soon gone."""
MOST_UNFINISHED = 300
MOST_ENDED = 20
LISTED_WITH_OTHERS = Q(event="") | Q(clock_seconds__gte=DAY_MS // 1000)
"""An event at one sitting shows its own games."""

_BETWEEN_PEOPLE = modes_with("presence")


class Item(NamedTuple):
    kind: Kind
    match: Match


class Waiting(NamedTuple):
    revision: str
    items: list[Item]
    """The most urgent first."""
    games: list[Match]
    """The player's unfinished games and the challenges to them, first those that wait on them."""
    seek: Seek | None
    tasks: list[OpenTask]
    """A pupil's homework, which comes after every item of a game."""


class _Brief(NamedTuple):
    """Enough to tell that a player's game has changed, and to choose which games to read."""

    player: int
    game: str
    revision: int
    mode: str
    waiting_since: int
    is_over: bool
    is_to_answer: bool
    """Their turn, a challenge to them or, once it is over, recent enough for a rematch offer."""


_COLUMNS = "id, revision, mode, waiting_since, finished_at IS NOT NULL"
_UNFINISHED = f"""SELECT {{field}}_id, {_COLUMNS}, {{is_to_answer}}, finished_at FROM game_game
    WHERE {{field}}_id IN (PLAYERS) AND {{field}}_id IS NOT NULL AND finished_at IS NULL"""
_MAY_OFFER = f"(mode = 'friend' AND (finished_at > %(fresh)s OR clock_seconds >= {DAY_MS // 1000}))"
_ENDED = f"""SELECT player{{seat}}_id, {_COLUMNS}, {_MAY_OFFER}, finished_at FROM game_game
    WHERE player{{seat}}_id IN (PLAYERS) AND finished_at > %(oldest)s AND next_id = ''
    AND (unseen{{seat}} OR NOT (offer0 IS NULL AND offer1 IS NULL AND offer2 IS NULL))
    AND (unseen{{seat}} OR {_MAY_OFFER})"""
# Each part repeats the condition of its partial index, so that SQLite uses it.
_SELECT_BRIEFS = " UNION ALL ".join(
    [
        _UNFINISHED.format(field="invitee", is_to_answer="TRUE"),
        *(
            _UNFINISHED.format(field=field, is_to_answer=f"turn = {seat} AND NOT is_paused")
            for seat, field in enumerate(PLAYER_FIELDS)
        ),
        *(_ENDED.format(seat=seat) for seat in range(MAX_SEATS)),
    ]
)


def _briefs(players: Collection[int]) -> dict[int, list[_Brief]]:
    """Every game in which something may wait on one of them, the latest to end first.

    Raw SQL, since it runs after moves and every 2 s, and the ORM takes 4 to 15 ms to word it.
    """
    ids = ",".join(f"{player:d}" for player in players)
    now, as_stored = timezone.now(), connection.ops.adapt_datetimefield_value
    times = {"fresh": as_stored(now - REMATCH_LIKELY_FOR), "oldest": as_stored(now - NEWS_KEPT_FOR)}
    briefs: dict[int, list[_Brief]] = defaultdict(list)
    with connection.cursor() as cursor:
        cursor.execute(f"{_SELECT_BRIEFS.replace('PLAYERS', ids)} ORDER BY finished_at DESC", times)
        rows = cursor.fetchall()
    # On one device a player has a row for each seat. The one whose turn it is stands for the game.
    once: dict[tuple[int, str], _Brief] = {}
    for row in rows:
        brief, key = _Brief._make(row[:-1]), (row[0], row[1])
        if brief.is_to_answer or key not in once:
            once[key] = brief
    for (player, _game), brief in once.items():
        briefs[player].append(brief)
    return briefs


def _revision(briefs: list[_Brief], seek: Seek | None, tasks: list[OpenTask]) -> str:
    games = sorted((brief.game, brief.revision, brief.is_to_answer) for brief in briefs)
    sought = seek and (seek.variant, seek.is_rated, seek.since)
    return str(zlib.crc32(f"{games} {sought} {tasks}".encode()))


def waiting_revisions(players: Collection[int]) -> dict[int, str]:
    seeks, briefs = Seek.objects.in_bulk(players), _briefs(players)
    tasks = open_tasks(players)
    return {each: _revision(briefs[each], seeks.get(each), tasks[each]) for each in players}


def read_waiting(players: Collection[int]) -> dict[int, Waiting]:
    """The same few queries serve one player, or a crowd that was just paired."""
    # In this order a pairing never shows as neither a seek nor a game, and any change that
    # comes between the revisions and the games is found again.
    seeks, briefs = Seek.objects.in_bulk(players), _briefs(players)
    listed = {player: _first_of(briefs[player]) for player in players}
    game_ids = {brief.game for own in listed.values() for brief in own}
    matches = {match.id: match for match in load_matches(list(game_ids))}
    lists, tasks = {}, open_tasks(players)
    for player in players:
        own = [(brief, matches[brief.game]) for brief in listed[player] if brief.game in matches]
        items = [
            Item(kind, match)
            for brief, match in own
            if (kind := what_waits(match, player, with_rematch=brief.is_to_answer))
        ]
        items = sorted(_within_reach(items, player), key=_urgency)
        games = [match for _, match in own if not match.is_over]
        seek = seeks.get(player)
        revision = _revision(briefs[player], seek, tasks[player])
        lists[player] = Waiting(revision, items, games, seek, tasks[player])
    return lists


def _first_of(briefs: list[_Brief]) -> list[_Brief]:
    def order(brief: _Brief) -> tuple[int, int, int, str]:
        is_shared, since = brief.mode in _BETWEEN_PEOPLE, brief.waiting_since
        return not brief.is_to_answer, not is_shared, since if is_shared else -since, brief.game

    unfinished = sorted((brief for brief in briefs if not brief.is_over), key=order)
    return unfinished[:MOST_UNFINISHED] + [brief for brief in briefs if brief.is_over][:MOST_ENDED]


def _within_reach(items: list[Item], player: int) -> list[Item]:
    """A block closes requests, but one may have crossed with it, or come with a merged guest."""
    apart = out_of_reach(player) if any(item.kind in REQUESTS for item in items) else set()
    return [it for it in items if it.kind not in REQUESTS or apart.isdisjoint(it.match.players)]


def _urgency(item: Item) -> tuple[int, int]:
    """Games at one sitting, challenges, slow games by their deadline, and then ended games."""
    match = item.match
    if item.kind == "decider":
        return (2, 0) if match.terms.days else (0, 0)
    if match.is_over:
        return 3, item.kind != "rematch"
    if item.kind == "challenge":
        return 1, 0
    return (2, match.waiting_since + match.terms.days * DAY_MS) if match.terms.days else (0, 0)


def may_get_news(player: Player, *, apart_from: str | None = None) -> bool:
    """Whether the list has an item or may get one, which is when a page follows it.

    `apart_from` is a game whose series is left out.
    """
    if (player.account_id and player.takes_challenges) or Seek.objects.filter(pk=player.pk):
        return True
    if player.is_pupil and open_tasks([player.pk]):
        return True
    places = Member.objects.filter(player=player, is_removed=False, event__kind="tournament")
    if places.exclude(event__status="ended").exists():
        return True
    may_have_item = Q(pk__in=[brief.game for brief in _first_of(_briefs([player.pk])[player.pk])])
    may_get_offer = Q(next_id="", finished_at__gt=timezone.now() - REMATCH_LIKELY_FOR)
    games = games_of(player.pk).filter(
        may_have_item | may_get_offer, LISTED_WITH_OTHERS, mode__in=_BETWEEN_PEOPLE
    )
    if apart_from:
        games = games.exclude(series__in=Game.objects.filter(id=apart_from).values("series"))
    return games.exists()
