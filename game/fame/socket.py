"""`/ws/hall-of-fame`: the topic `hall-of-fame`, in messages of its own."""

from contextlib import suppress
from typing import Any

from game.common.refusal import Refusal
from game.fame.topics import BOARDS
from game.live.room import Room
from game.live.socket import CLOSE_TOO_FAST, SiteSocket
from game.live.wire import encode, error_message
from game.play.messages import parse_message

_PONG, _CHANGED = encode({"type": "pong"}), encode({"type": "changed"})


class HallOfFameSocket(SiteSocket):
    at_board = False
    attends = False
    player: int | None = None
    _room: Room[int] | None = None
    _next_message = _PONG

    async def connect(self) -> None:
        self._room = self.hub.rooms.hold(BOARDS, "")
        revision = self._room.snapshot
        if revision is None:
            revision = (await self.hub.database.read_for_arrival(BOARDS.read, [""]))[""]
        await self.accept()
        self.hub.rooms.enter(self._room, self, revision)

    async def disconnect(self, code: int | None) -> None:
        if self._room is not None:
            self.hub.rooms.release(self._room, self)

    def show_state(self, room: Room[Any], state: str) -> None:
        self.deliver(self._next_message)
        self._next_message = _CHANGED

    def show_gone(self, room: Room[Any]) -> None:
        """The Hall of Fame is always there."""

    def check_again(self) -> None:
        """Anyone may follow it."""

    async def receive(self, text: str | None) -> None:
        try:
            self.allowance.spend()
        except Refusal as refusal:
            self.deliver(error_message(refusal, None))
            self.hang_up(CLOSE_TOO_FAST)
            return
        answer = error_message(Refusal("bad_message"), None)
        with suppress(Refusal):
            if parse_message(text).type == "ping":
                answer = _PONG
        self.deliver(answer)
