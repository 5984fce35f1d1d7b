"""The topics `game:ID` and `me`."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.db import connection
from django.utils.translation import gettext as _

from game.common.helpings import in_helpings
from game.common.refusal import Refusal
from game.live.news import TopicChanged, tell_after_commit
from game.live.topic import Encoder, Topic
from game.live.wire import encode
from game.models.attendance import BOT_ONLINE, OWN_PAGES, WATCHERS
from game.play.own_state import own_state
from game.play.queries.games import load_matches, stored_revisions
from game.play.queries.reach import may_see
from game.play.queries.waiting import Waiting, read_waiting, waiting_revisions
from game.play.state import state_encoder
from game.referee.match import ID_PATTERN, Match

_PLAYERS_PER_QUERY = 300


class GameTopic(Topic[Match]):
    name = "game"
    merge_seconds = 0
    counts_hidden = True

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
        if not may_see(snapshot, player):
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
    waiting: Waiting
    seats: tuple[int, ...]
    """As which its followers are counted. For most players none, which saves two writes a page."""


class OwnGamesTopic(Topic[OwnNews]):
    """Its key is the player's id, or 0 for a visitor who is no player yet."""

    name = "me"
    counts_hidden = True

    def key_for(self, argument: str, player: int | None) -> str:
        if argument:
            raise Refusal("not_found")
        return str(player or 0)

    def read(self, keys: list[str]) -> dict[str, OwnNews]:
        found = {}
        for players in in_helpings(list(map(int, keys)), _PLAYERS_PER_QUERY):
            seats = _counted_seats(players)
            for player, waiting in read_waiting(players).items():
                found[str(player)] = OwnNews(waiting, seats.get(player, ()))
        return found

    def stored_revisions(self, keys: list[str]) -> dict[str, str]:
        return {
            str(player): revision
            for players in in_helpings(list(map(int, keys)), _PLAYERS_PER_QUERY)
            for player, revision in waiting_revisions(players).items()
        }

    def revision_of(self, snapshot: OwnNews) -> str:
        return snapshot.waiting.revision

    def encoder(self, snapshot: OwnNews, now: int) -> Encoder:
        return lambda player: encode(own_state(snapshot.waiting, now, player))

    def mentions(self, snapshot: OwnNews, player: int) -> bool:
        shown = [*snapshot.waiting.games, *(item.match for item in snapshot.waiting.items)]
        return any(player in match.players_and_invitee for match in shown)

    def counted_as(self, snapshot: OwnNews, player: int | None, at_board: bool) -> Sequence[int]:
        return snapshot.seats

    def reseats(self, before: OwnNews, after: OwnNews) -> bool:
        return before.seats != after.seats


def _counted_seats(players: list[int]) -> dict[int, tuple[int, ...]]:
    """Raw SQL, as it runs with every read of the list."""
    ids = ",".join(f"{player:d}" for player in players)
    with connection.cursor() as cursor:
        cursor.execute(
            f"""SELECT id, is_bot FROM game_player WHERE id IN ({ids}) AND (is_bot
            OR EXISTS (SELECT 1 FROM game_pushsubscription WHERE player_id = game_player.id))"""
        )
        return {player: (BOT_ONLINE if is_bot else OWN_PAGES,) for player, is_bot in cursor}


GAMES, OWN_GAMES = GameTopic(), OwnGamesTopic()


def tell_of_waiting(players: Iterable[int]) -> None:
    """For a change to what waits on them that is no game's."""
    tell_after_commit(*(TopicChanged(OWN_GAMES.name, str(player)) for player in players))
