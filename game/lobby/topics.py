"""The topic `lobby`. Following it also keeps one's seek alive."""

import zlib
from collections.abc import Sequence

from game.common.refusal import Refusal
from game.live.topic import Encoder, Topic
from game.live.wire import encode
from game.lobby.queries import read_lobby
from game.lobby.rules import ATTENDANCE_KEY


class LobbyTopic(Topic[str]):
    """Everyone sees the same, so the snapshot is the state as JSON."""

    name = "lobby"

    def key_for(self, argument: str, player: int | None) -> str:
        if argument:
            raise Refusal("not_found")
        return ATTENDANCE_KEY

    def read(self, keys: list[str]) -> dict[str, str]:
        return {ATTENDANCE_KEY: encode(read_lobby())}

    def revision_of(self, snapshot: str) -> str:
        return str(zlib.crc32(snapshot.encode()))

    def encoder(self, snapshot: str, now: int) -> Encoder:
        return lambda player: snapshot

    def counted_as(self, snapshot: str, player: int | None, at_board: bool) -> Sequence[int]:
        return [player] if player else []


LOBBY = LobbyTopic()
