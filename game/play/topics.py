"""The topics `game:ID` and `me`."""

import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.topic import Encoder, Topic
from game.live.wire import encode
from game.models.attendance import WATCHERS
from game.models.game import PLAYER_FIELDS
from game.play.queries.games import (
    as_matches,
    challenges_to,
    games_to_attend_to,
    is_inside_event,
    load_matches,
    stored_revisions,
    unfinished_games_of,
)
from game.play.state import state_encoder, state_for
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
        return (snapshot.seats, snapshot.invitee) != (than.seats, than.invitee)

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


OwnGames = tuple[str, list[Match]]
"""A revision, and a player's unfinished games."""


class OwnGamesTopic(Topic[OwnGames]):
    """Its key is the player's id, or 0 for a visitor who is no player yet."""

    name = "me"

    def key_for(self, argument: str, player: int | None) -> str:
        if argument:
            raise Refusal("not_found")
        return str(player or 0)

    def read(self, keys: list[str]) -> dict[str, OwnGames]:
        # Revisions come first, so that a change between the two reads is found again.
        revisions = self.stored_revisions(keys)
        return {key: (revisions[key], own_games(int(key))) for key in keys}

    def stored_revisions(self, keys: list[str]) -> dict[str, str]:
        games: dict[str, list[str]] = defaultdict(list)
        for start in range(0, len(keys), _PLAYERS_PER_QUERY):
            wanted = set(map(int, keys[start : start + _PLAYERS_PER_QUERY]))
            found = unfinished_games_of(*wanted) | challenges_to(*wanted)
            rows = found.values_list("id", "revision", "invitee", *PLAYER_FIELDS)
            for game_id, revision, *players in rows:
                for player in wanted.intersection(players):
                    games[str(player)].append(f"{game_id}.{revision}")
        return {key: _checksum(games[key]) for key in keys}

    def revision_of(self, snapshot: OwnGames) -> str:
        return snapshot[0]

    def encoder(self, snapshot: OwnGames, now: int) -> Encoder:
        return lambda player: encode(
            {"games": [state_for(match, now, player) for match in snapshot[1]]}
        )

    def mentions(self, snapshot: OwnGames, player: int) -> bool:
        return any(player in match.players_and_invitee for match in snapshot[1])


def own_games(player: int | None) -> list[Match]:
    return as_matches(games_to_attend_to(player)[:MOST_GAMES_LISTED]) if player else []


def _checksum(parts: Iterable[str]) -> str:
    return str(zlib.crc32(" ".join(sorted(parts)).encode()))


GAMES, OWN_GAMES = GameTopic(), OwnGamesTopic()
