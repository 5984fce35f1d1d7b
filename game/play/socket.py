"""`/ws/games/{id}`: one socket's view of one game."""

import asyncio
import logging
import time
from contextlib import suppress
from functools import partial

from django.conf import settings
from django.http import parse_cookie
from django.utils.translation import gettext as _

from game.common import limits, metrics
from game.common.refusal import Refusal
from game.live import news
from game.live.clock import service_clock
from game.live.database import database
from game.live.presence import Presence
from game.live.refresh import show
from game.live.rooms import hub
from game.live.socket import CLOSE_TOO_FAST, SiteSocket
from game.play.actions import attend
from game.play.actions.change import Transition, change_game, current_match
from game.play.messages import (
    Message,
    MoveMessage,
    PickMessage,
    SayMessage,
    SeatAiMessage,
    UndoMessage,
    parse_message,
)
from game.play.state import encode, error_message
from game.play.thinker import thinker
from game.players.queries.logins import Visitor, find_player, require_may_play
from game.referee import endings, seating, turns
from game.referee.match import Match

logger = logging.getLogger(__name__)

_FLOOD = 5_000
"""A socket is closed once this many more of its messages were over the limit than within it."""

_crowd = asyncio.Semaphore(8)
"""A crowd waits here, not in the reader's queue ahead of other processes' moves."""

_BARE_TRANSITIONS = {
    "resign": endings.resign,
    "abort": endings.abort,
    "claim": attend.claim,
    "rematch": seating.offer_rematch,
}


def _read_arrival(game_id: str, login: str | None) -> tuple[Match, Visitor | None, Refusal | None]:
    match, player = current_match(game_id), find_player(login)
    if player is None or login is None:
        return match, None, None
    visitor = Visitor(player.pk, login)
    return match, visitor, _bar(visitor) if player.is_banned else None


def _bar(visitor: Visitor | None) -> Refusal | None:
    try:
        if visitor:
            require_may_play(visitor)
    except Refusal as refusal:
        return refusal
    return None


class GameSocket(SiteSocket):
    room = None
    visitor: Visitor | None = None
    player: int | None = None
    presence_seen: Presence | None = None
    barred: Refusal | None = None
    """Why the socket may not pick or speak. Stored changes are checked as they are written."""

    async def connect(self) -> None:
        game_id = self.scope["url_route"]["kwargs"]["game_id"]
        login = parse_cookie(self.header(b"cookie")).get(settings.SESSION_COOKIE_NAME)
        self.room = room = hub.hold(game_id)
        async with _crowd:
            match, self.visitor, self.barred = await database.read(_read_arrival, game_id, login)
        self.player = self.visitor.player if self.visitor else None
        self._messages = limits.Allowance(limits.MESSAGE_BURST, limits.MESSAGES_PER_SECOND)
        self._phrases = limits.Allowance(limits.PHRASE_BURST, limits.PHRASES_PER_SECOND)
        self._excess = 0
        await self.accept()
        show(match)
        hub.enter(room, self, service_clock.reading())
        thinker.consider(match)

    async def disconnect(self, code: int | None) -> None:
        if self.room is not None:
            if self in self.room.members:
                hub.leave(self.room, self)
            hub.release(self.room)

    async def check_credential(self) -> None:
        with suppress(Refusal):
            async with _crowd:
                self.barred = await database.read(_bar, self.visitor)

    async def receive(self, text: str | None) -> None:
        about = None
        try:
            self._spend_allowance()
            message = parse_message(text)
            about = message.type
            await self._handle(message)
        except Refusal as refusal:
            metrics.REFUSALS.labels(refusal.code).inc()
            if self._excess < _FLOOD:
                self.deliver(error_message(refusal, about))
            elif self._excess == _FLOOD:
                logger.warning("game=%s closed a socket that floods", self.room and self.room.id)
                self.hang_up(CLOSE_TOO_FAST)

    def _spend_allowance(self) -> None:
        self._excess += 1
        self._messages.spend()
        self._excess = max(0, self._excess - 2)

    async def _handle(self, message: Message) -> None:
        assert self.room is not None and self.room.match is not None
        room, match = self.room, self.room.match
        if message.type == "ping":
            self.deliver(encode({"type": "pong", "revision": match.revision}))
        elif isinstance(message, PickMessage):
            self._pick(match, message.dot)
        elif isinstance(message, SayMessage):
            self._say(match, message.phrase)
        elif self.visitor is None:
            raise Refusal("not_seated")
        else:
            if message.type == "rematch":
                await asyncio.to_thread(limits.GAMES_PER_PLAYER.spend, self.visitor.player)
            change = partial(
                change_game, room.id, self._transition(message), by=self.visitor, known=match
            )
            started = time.perf_counter()
            stored = await database.write(room.id, change)
            if message.type == "move":
                metrics.MOVE_SECONDS.observe(time.perf_counter() - started)
            if not show(stored) and stored.revision <= match.revision:
                # Nothing changed, so no broadcast answers this message.
                room.send_state({self}, service_clock.reading())

    def _transition(self, message: Message) -> Transition:
        player = self.player
        if isinstance(message, MoveMessage):
            return partial(
                turns.move, player=player, ply=message.ply, line=message.line, colour=message.colour
            )
        if isinstance(message, UndoMessage):
            return partial(turns.undo, player=player, ply=message.ply)
        if isinstance(message, SeatAiMessage):
            return partial(seating.seat_ai, player=player, seat=message.seat)
        return partial(_BARE_TRANSITIONS[message.type], player=player)

    def _speaking_seats(self, match: Match) -> tuple[int, ...]:
        if self.barred:
            raise self.barred.with_traceback(None)
        return match.require_seats(self.player)

    def _pick(self, match: Match, dot: int | None) -> None:
        seats = self._speaking_seats(match)
        if dot is None and match.turn not in seats:
            # Letting go may cross with the move, or the ending, that made it needless.
            return
        seat = turns.require_turn(match, seats)
        if dot is not None and dot >= match.variant.dots:
            raise Refusal("bad_message", _("This board has no such dot."))
        news.tell("relay", match.id, encode({"type": "pick", "seat": seat, "dot": dot}), True)

    def _say(self, match: Match, phrase: str) -> None:
        seat = self._speaking_seats(match)[0]
        if match.mode != "friend":
            raise Refusal("not_allowed", _("Phrases are for friend games."))
        self._phrases.spend()
        news.tell("relay", match.id, encode({"type": "say", "seat": seat, "phrase": phrase}), False)
