"""`/ws/games/{id}`: one socket's view of one game."""

import asyncio
import time
from functools import partial
from typing import Any

from django.http import HttpRequest

from game import limits
from game.common import metrics
from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.hub import Hub
from game.live.room import Room
from game.live.socket import CLOSE_GONE
from game.live.wire import encode
from game.play.actions.change import is_settled, settle_game
from game.play.actions.respond import apply_message, gesture_for, pick
from game.play.messages import Message, PickMessage, SayMessage, parse_message
from game.play.queries.games import load_match
from game.play.queries.reach import within_reach
from game.play.state import pong
from game.play.thinker import Thinker
from game.play.topics import GAMES
from game.players.actor import Actor, actor_of
from game.players.socket import PlayerSocket
from game.referee.match import Match


def _read_arrival(game_id: str, handshake: HttpRequest) -> tuple[Match, Actor]:
    match, actor = load_match(game_id), actor_of(handshake)
    GAMES.require_may_follow(match, actor.id)
    return match, actor


def _is_same_turn(one: Match, other: Match) -> bool:
    same_lines = one.position.ply == other.position.ply and one.rewound_at == other.rewound_at
    return same_lines and other.is_running


class GameSocket(PlayerSocket):
    at_board = True
    attends = True
    player: int | None = None
    room: Room[Match] | None = None
    presence_seen: object = None
    _held_in: Match | None = None
    """The state in which this socket last picked up a dot."""

    def __init__(self, hub: Hub, thinker: Thinker) -> None:
        super().__init__(hub)
        self._thinker = thinker
        self._phrases = limits.Allowance(limits.PHRASE_BURST, limits.PHRASES_PER_SECOND, "phrases")

    @property
    def match(self) -> Match:
        assert self.room is not None and self.room.snapshot is not None
        return self.room.snapshot

    async def connect(self) -> None:
        database, game_id = self.hub.database, self.game_id
        self.room = room = self.hub.rooms.hold(GAMES, game_id)
        match, self.actor = await database.read_for_arrival(
            _read_arrival, game_id, self.handshake()
        )
        if not is_settled(match):
            match = await database.write(game_id, partial(settle_game, game_id))
        self.player = self.actor.id
        await self.accept()
        self.hub.rooms.enter(room, self, match)
        if room.gesture and _is_same_turn(room.gesture[0], self.match):
            self.deliver(room.gesture[1])
        self._thinker.consider(match)

    async def disconnect(self, code: int | None) -> None:
        if self.room is None:
            return
        if self._held_in and _is_same_turn(self._held_in, self.match):
            self.hub.tell(pick(self.match, self.match.position.turn, None))
        self.hub.rooms.release(self.room, self)

    def show_state(self, room: Room[Any], state: str) -> None:
        self.deliver(state)

    def show_gone(self, room: Room[Any]) -> None:
        self.hang_up(CLOSE_GONE)

    async def check_rights(self) -> None:
        read = self.hub.database.read_for_arrival
        self.actor = await read(self.actor.as_of_now)
        if self.match.terms.private:
            try:
                await read(GAMES.require_may_follow, self.match, self.actor.id)
            except Refusal as refusal:
                if refusal.code != "unavailable":
                    self.hang_up(CLOSE_GONE)

    async def handle(self, text: str | None) -> None:
        message = parse_message(text)
        self.about = message.type
        if message.type == "ping":
            if self.room and message.hidden != self.is_hidden:
                self.is_hidden = message.hidden
                self.hub.rooms.note_hidden(self.room, self)
            self.deliver(encode(pong(self.match, service_clock.reading())))
        elif self.player is None:
            raise Refusal("not_seated")
        elif isinstance(message, PickMessage | SayMessage):
            await self._gesture(message)
        else:
            await self._change(message)

    async def _gesture(self, message: PickMessage | SayMessage) -> None:
        gesture = gesture_for(self.match, message, self.actor)
        if isinstance(message, PickMessage):
            self._held_in = None if message.dot is None else self.match
        elif gesture and self.player:
            self._phrases.spend()
            gesture = await self.hub.database.read(within_reach, gesture, self.player)
        if gesture:
            self.hub.tell(gesture)

    async def _change(self, message: Message) -> None:
        assert self.room is not None and self.player is not None
        self.actor.require_player()
        if message.type == "rematch":
            await asyncio.to_thread(limits.GAMES_PER_PLAYER.spend, self.player)
        known, started = self.match, time.perf_counter()
        change = partial(apply_message, known, message, self.actor, service_clock.at_most())
        if not is_settled(known):
            # By itself, because a refusal of the message would undo it.
            await self.hub.database.write(known.id, partial(settle_game, known.id))
        outcome = await self.hub.database.write(known.id, change)
        if message.type == "move":
            metrics.MOVE_SECONDS.observe(time.perf_counter() - started)
        # A change has reached the room as news by now. These answer a message that made none.
        if outcome.revision > self.match.revision:
            self.hub.rooms.show(self.room, outcome)
        elif outcome.revision <= known.revision:
            self.room.send_state([self])
