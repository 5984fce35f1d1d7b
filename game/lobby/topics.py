"""The topic `lobby`. Following it also keeps one's seek alive."""

import zlib
from collections.abc import Sequence

from game.common.refusal import Refusal
from game.live.topic import Encoder, Topic
from game.live.wire import encode
from game.lobby.queries import LobbyNow, read_lobby
from game.lobby.rules import ATTENDANCE_KEY


class LobbyTopic(Topic[LobbyNow]):
    name = "lobby"

    def key_for(self, argument: str, player: int | None) -> str:
        if argument:
            raise Refusal("not_found")
        return ATTENDANCE_KEY

    def read(self, keys: list[str]) -> dict[str, LobbyNow]:
        return {ATTENDANCE_KEY: read_lobby()}

    def revision_of(self, snapshot: LobbyNow) -> str:
        return str(zlib.crc32(repr(snapshot).encode()))

    def encoder(self, snapshot: LobbyNow, now: int) -> Encoder:
        shared = encode(snapshot.shared)
        return lambda player: (
            encode(snapshot.seen_by(player)) if player in snapshot.own_seeks else shared
        )

    def counted_as(self, snapshot: LobbyNow, player: int | None, at_board: bool) -> Sequence[int]:
        return [player] if player else []


LOBBY = LobbyTopic()
