"""What waits on a player: one list, which the notice, the tab's title and `/games` present."""

import zlib
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from game.models import Game, Player, Seek
from game.models.game import PLAYER_FIELDS, UNSEEN_FIELDS, may_have_news
from game.play.queries.games import challenges_to, games_of, load_matches, unfinished_games_of
from game.play.queries.reach import out_of_reach
from game.referee.match import Match
from game.referee.terms import DAY_MS, modes_with
from game.referee.waiting import REQUESTS, Kind, what_waits

NEWS_KEPT_FOR = timedelta(days=14)
REMATCH_LIKELY_FOR = timedelta(hours=1)
"""After a game at one sitting, whoever offered one has soon gone."""
MOST_UNFINISHED = 300
MOST_ENDED = 20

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


class _Brief(NamedTuple):
    """Enough to tell that a player's game has changed, and to choose which games to read."""

    is_over: bool
    order: tuple[int, ...]
    game: str
    revision: int
    may_offer_rematch: bool = False


def open_games(players: Collection[int]) -> QuerySet[Game]:
    """Every game in which something may wait on one of them."""
    oldest = timezone.now() - NEWS_KEPT_FOR
    ended = (
        may_have_news(seat) & Q(finished_at__gt=oldest, **{f"{field}__in": players})
        for seat, field in enumerate(PLAYER_FIELDS)
    )
    unfinished = unfinished_games_of(*players) | challenges_to(*players)
    return unfinished | Game.objects.filter(reduce(or_, ended))


def _briefs(players: Collection[int]) -> dict[int, list[_Brief]]:
    columns = ("id", "revision", "mode", "turn", "is_paused", "waiting_since", "clock_seconds")
    rows = open_games(players).values(
        *columns, "finished_at", "invitee", *PLAYER_FIELDS, *UNSEEN_FIELDS
    )
    briefs: dict[int, list[_Brief]] = defaultdict(list)
    for row in rows:
        game, ended_at, since = (
            (row["id"], row["revision"]),
            row["finished_at"],
            row["waiting_since"],
        )
        seats = {row[field]: seat for seat, field in enumerate(PLAYER_FIELDS)}
        for player in {*seats, row["invitee"]}.intersection(players):
            if ended_at is None:
                awaited = row["invitee" if row["turn"] is None else PLAYER_FIELDS[row["turn"]]]
                is_theirs = row["is_paused"] or awaited != player
                is_shared = row["mode"] in _BETWEEN_PEOPLE
                order: tuple[int, ...] = (is_theirs, not is_shared, since if is_shared else -since)
                briefs[player].append(_Brief(False, order, *game))
            elif player in seats:
                may_offer = row["mode"] == "friend" and _is_fresh(ended_at, row["clock_seconds"])
                if may_offer or row[UNSEEN_FIELDS[seats[player]]]:
                    order = (-round(ended_at.timestamp() * 1e6),)
                    briefs[player].append(_Brief(True, order, *game, may_offer))
    return briefs


def _is_fresh(ended_at: datetime, clock_seconds: int | None) -> bool:
    is_slow = (clock_seconds or 0) * 1000 >= DAY_MS
    return is_slow or timezone.now() - ended_at < REMATCH_LIKELY_FOR


def _revision(briefs: list[_Brief], seek: Seek | None) -> str:
    sought = seek and (seek.variant, seek.is_rated, seek.since)
    return str(zlib.crc32(f"{sorted(briefs)} {sought}".encode()))


def waiting_revisions(players: Collection[int]) -> dict[int, str]:
    seeks, briefs = Seek.objects.in_bulk(players), _briefs(players)
    return {player: _revision(briefs[player], seeks.get(player)) for player in players}


def read_waiting(players: Collection[int]) -> dict[int, Waiting]:
    """The same few queries serve one player, or a crowd that was just paired."""
    # In this order a pairing never shows as neither a seek nor a game, and any change that
    # comes between the revisions and the games is found again.
    seeks, briefs = Seek.objects.in_bulk(players), _briefs(players)
    listed = {player: _first_of(briefs[player]) for player in players}
    game_ids = {brief.game for own in listed.values() for brief in own}
    matches = {match.id: match for match in load_matches(list(game_ids))}
    lists = {}
    for player in players:
        own = [(brief, matches[brief.game]) for brief in listed[player] if brief.game in matches]
        items = [
            Item(kind, match)
            for brief, match in own
            if (kind := what_waits(match, player, with_rematch=brief.may_offer_rematch))
        ]
        items = sorted(_within_reach(items, player), key=_urgency)
        games = [match for _, match in own if not match.is_over]
        seek = seeks.get(player)
        lists[player] = Waiting(_revision(briefs[player], seek), items, games, seek)
    return lists


def _first_of(briefs: list[_Brief]) -> list[_Brief]:
    in_order = sorted(briefs)
    unfinished = [brief for brief in in_order if not brief.is_over]
    return unfinished[:MOST_UNFINISHED] + in_order[len(unfinished) :][:MOST_ENDED]


def _within_reach(items: list[Item], player: int) -> list[Item]:
    """A block closes requests, but one may have crossed with it, or come with a merged guest."""
    apart = out_of_reach(player) if any(item.kind in REQUESTS for item in items) else set()
    return [it for it in items if it.kind not in REQUESTS or apart.isdisjoint(it.match.players)]


def _urgency(item: Item) -> tuple[int, int]:
    """Games at one sitting, challenges, slow games by their deadline, and then ended games."""
    match = item.match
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
    just_ended = games_of(player.pk).filter(
        next_id="", finished_at__gt=timezone.now() - REMATCH_LIKELY_FOR
    )
    games = (open_games([player.pk]) | just_ended).filter(mode__in=_BETWEEN_PEOPLE, event="")
    if apart_from:
        games = games.exclude(series__in=Game.objects.filter(id=apart_from).values("series"))
    return games.exists()
