"""`/ws/hall-of-fame`: says when the boards have changed, so that a page can read them again."""

import asyncio
from contextlib import suppress

from game.common import limits
from game.common.refusal import Refusal
from game.live import news
from game.live.socket import CLOSE_TOO_FAST, SiteSocket
from game.play.messages import parse_message
from game.play.state import encode, error_message

_GATHER_SECONDS = 0.5


class Audience:
    """A burst of changes becomes one message."""

    def __init__(self) -> None:
        self.sockets: set[SiteSocket] = set()
        self._is_due = False

    def note_change(self) -> None:
        if self.sockets and not self._is_due:
            self._is_due = True
            asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._tell)

    def _tell(self) -> None:
        self._is_due = False
        text = encode({"type": "changed"})
        for socket in self.sockets:
            socket.deliver(text)


audience = Audience()
news.listen("hall_of_fame", audience.note_change)
news.listen("missed", audience.note_change)


class HallOfFameSocket(SiteSocket):
    async def connect(self) -> None:
        self._messages = limits.Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        await self.accept()
        audience.sockets.add(self)
        self.deliver(encode({"type": "pong"}))

    async def disconnect(self, code: int | None) -> None:
        audience.sockets.discard(self)

    async def receive(self, text: str | None) -> None:
        try:
            self._messages.spend()
        except Refusal as refusal:
            self.deliver(error_message(refusal, None))
            self.hang_up(CLOSE_TOO_FAST)
            return
        answer = error_message(Refusal("bad_message"), None)
        with suppress(Refusal):
            if parse_message(text).type == "ping":
                answer = encode({"type": "pong"})
        self.deliver(answer)
