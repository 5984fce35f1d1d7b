"""The topics `game:ID` and `me`."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.topic import Encoder, Topic
from game.live.wire import encode
from game.models import Player, Seek
from game.models.attendance import BOT_ONLINE, WATCHERS
from game.play.own_state import own_state
from game.play.queries.games import (
    as_matches,
    games_to_attend_to,
    is_inside_event,
    load_matches,
    stored_revisions,
)
from game.play.queries.rematches import rematches_to_answer, with_rematch_offers
from game.play.queries.unfinished import GameInBrief, id_list, unfinished_among
from game.play.state import state_encoder
from game.referee.match import ID_PATTERN, Match

MOST_GAMES_LISTED = 300

_PLAYERS_PER_QUERY = 300


class GameTopic(Topic[Match]):
    name = "game"
    merge_seconds = 0

    def key_for(self, argument: str, player: int | None) -> str:
        if not re.fullmatch(ID_PATTERN, argument):
            raise Refusal("not_found")
        return argument

    def read(self, keys: list[str]) -> dict[str, Match]:
        return {match.id: match for match in load_matches(keys)}

    def stored_revisions(self, keys: list[str]) -> dict[str, str]:
        return {game_id: str(revision) for game_id, revision in stored_revisions(keys).items()}

    def revision_of(self, snapshot: Match) -> str:
        return str(snapshot.revision)

    def encoder(self, snapshot: Match, now: int) -> Encoder:
        return state_encoder(snapshot, now)

    def require_may_follow(self, snapshot: Match, player: int | None) -> None:
        if snapshot.terms.private and not is_inside_event(snapshot.terms.event, player):
            raise Refusal("not_found", _("There is no such game. Check the link."))

    def is_newer(self, snapshot: Match, than: Match) -> bool:
        """A read can come back after a later write was shown.

        A rename changes no revision, and nor does a later game of the series.
        """
        if snapshot.revision != than.revision:
            return snapshot.revision > than.revision
        has_later_game = snapshot.latest_id not in (None, than.latest_id or than.next_id)
        return has_later_game or (snapshot.seats, snapshot.invitee) != (than.seats, than.invitee)

    def mentions(self, snapshot: Match, player: int) -> bool:
        return player in snapshot.players_and_invitee

    def counted_as(self, snapshot: Match, player: int | None, at_board: bool) -> Sequence[int]:
        if not at_board:
            return ()
        if seats := snapshot.seats_of(player):
            return seats if snapshot.terms.presence else ()
        return (WATCHERS,)

    def reseats(self, before: Match, after: Match) -> bool:
        return before.seats != after.seats or before.resumed_at != after.resumed_at


class OwnNews(NamedTuple):
    revision: str
    games: list[Match]
    rematches: list[Match]
    seek: Seek | None
    is_bot: bool


class OwnGamesTopic(Topic[OwnNews]):
    """Its key is the player's id, or 0 for a visitor who is no player yet."""

    name = "me"

    def key_for(self, argument: str, player: int | None) -> str:
        if argument:
            raise Refusal("not_found")
        return str(player or 0)

    def read(self, keys: list[str]) -> dict[str, OwnNews]:
        return {key: news for players in _in_helpings(keys) for key, news in _read_news(players)}

    def stored_revisions(self, keys: list[str]) -> dict[str, str]:
        revisions: dict[str, str] = {}
        for players in _in_helpings(keys):
            seeks = _seeks(players)
            games = _by_player(with_rematch_offers(players) + unfinished_among(players))
            revisions |= {str(each): _checksum(games[each], seeks.get(each)) for each in players}
        return revisions

    def revision_of(self, snapshot: OwnNews) -> str:
        return snapshot.revision

    def encoder(self, snapshot: OwnNews, now: int) -> Encoder:
        games, rematches, seek = snapshot.games, snapshot.rematches, snapshot.seek
        return lambda player: encode(own_state(games, rematches, seek, now, player))

    def is_newer(self, snapshot: OwnNews, than: OwnNews) -> bool:
        return snapshot[:3] != than[:3]

    def mentions(self, snapshot: OwnNews, player: int) -> bool:
        shown = snapshot.games + snapshot.rematches
        return any(player in match.players_and_invitee for match in shown)

    def counted_as(self, snapshot: OwnNews, player: int | None, at_board: bool) -> Sequence[int]:
        return (BOT_ONLINE,) if snapshot.is_bot else ()


def _in_helpings(keys: list[str]) -> Iterator[set[int]]:
    for start in range(0, len(keys), _PLAYERS_PER_QUERY):
        yield set(map(int, keys[start : start + _PLAYERS_PER_QUERY]))


def _by_player(games: list[GameInBrief]) -> dict[int, dict[str, int]]:
    revisions: dict[int, dict[str, int]] = defaultdict(dict)
    for each in games:
        revisions[each.player][each.game] = each.revision
    return revisions


def _seeks(players: set[int]) -> dict[int, Seek]:
    found = Seek.objects.raw(f"SELECT * FROM game_seek WHERE player_id IN ({id_list(players)})")
    return {seek.pk: seek for seek in found}


def _read_news(players: set[int]) -> Iterator[tuple[str, OwnNews]]:
    # In this order a pairing never shows as neither a seek nor a game, and any change that
    # comes between the revisions and the games is found again.
    seeks, offered = _seeks(players), _by_player(with_rematch_offers(players))
    revisions = _by_player(unfinished_among(players))
    bots = set(Player.objects.filter(pk__in=players, is_bot=True).values_list("pk", flat=True))
    matches = {match.id: match for match in load_matches(_lone_games(revisions.values()))}
    for player in players:
        own, seek = revisions[player], seeks.get(player)
        games = own_games(player) if len(own) > 1 else [matches[id] for id in own if id in matches]
        rematches = rematches_to_answer(player, offered[player]) if offered[player] else []
        revision = _checksum(offered[player] | own, seek)
        yield str(player), OwnNews(revision, games, rematches, seek, player in bots)


def _lone_games(revisions: Iterable[dict[str, int]]) -> list[str]:
    """A player's only game needs no ordering, so one query serves a crowd that was just paired."""
    return [game_id for own in revisions if len(own) == 1 for game_id in own]


def own_games(player: int | None) -> list[Match]:
    return as_matches(games_to_attend_to(player)[:MOST_GAMES_LISTED]) if player else []


def _checksum(games: dict[str, int], seek: Seek | None) -> str:
    sought = seek and (seek.variant, seek.is_rated, seek.since)
    return str(zlib.crc32(f"{sorted(games.items())} {sought}".encode()))


GAMES, OWN_GAMES = GameTopic(), OwnGamesTopic()
