"""`/ws/live`: one socket for everything but the board in front of you.

`/ws/hall-of-fame` is the same socket, fixed on one topic.
"""

from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter

from game.common.refusal import Refusal
from game.fame.topics import BOARDS
from game.limits import Asker
from game.live.hub import Hub
from game.live.room import Room
from game.live.socket import CLOSE_FAILED, CLOSE_LOGGED_OUT
from game.live.topic import Address, address_of, read_for
from game.live.wire import PingMessage, StrictMessage, encode, error_message, parse, topic_message
from game.players.actor import Actor, actor_of, asker_of
from game.players.socket import PlayerSocket

MOST_TOPICS = 100
TopicNames = Annotated[list[Annotated[str, Field(max_length=40)]], Field(max_length=MOST_TOPICS)]

_TOPICS_PER_MESSAGE = 10
"""Following this many topics costs as much of a socket's allowance as one more message."""


class _Follow(StrictMessage):
    type: Literal["follow"]
    topics: TopicNames


class _Subscription:
    """One topic that one socket follows, under the name that the client gave it."""

    at_board = False

    def __init__(self, socket: "LiveSocket", name: str, address: Address) -> None:
        self._socket = socket
        self.name = name
        self.address = address
        self.player = socket.actor.id
        self.attends = socket.actor.attends
        self.room = socket.hub.rooms.hold(*address)

    @property
    def is_hidden(self) -> bool:
        return self._socket.is_hidden

    def show_state(self, room: Room[Any], state: str) -> None:
        self._socket.show_topic(self.name, room.revision, state)

    def show_gone(self, room: Room[Any]) -> None:
        self._socket.drop(self, Refusal("not_found"))

    def check_again(self) -> None:
        self._socket.check_again()


class LiveSocket(PlayerSocket):
    _messages: TypeAdapter[_Follow | PingMessage] = TypeAdapter(
        Annotated[_Follow | PingMessage, Field(discriminator="type")]
    )

    def __init__(self, hub: Hub) -> None:
        super().__init__(hub)
        self._following: dict[str, _Subscription] = {}

    async def connect(self) -> None:
        handshake = self.handshake()
        self.actor = await self.hub.database.read_for_arrival(actor_of, handshake)
        self._asker = asker_of(handshake)
        await self.accept()

    async def disconnect(self, code: int | None) -> None:
        for subscription in list(self._following.values()):
            self.drop(subscription)

    def show_topic(self, name: str, revision: str | None, state: str) -> None:
        self.deliver(topic_message(name, revision, state))

    def drop(self, subscription: _Subscription, why: Refusal | None = None) -> None:
        if self._following.get(subscription.name) is subscription:
            del self._following[subscription.name]
            self.hub.rooms.release(subscription.room, subscription)
            if why:
                self.deliver(error_message(why, "follow", topic=subscription.name))

    async def handle(self, text: str | None) -> None:
        message = parse(self._messages, text)
        self.about = message.type
        if isinstance(message, PingMessage):
            if message.hidden != self.is_hidden:
                self.is_hidden = message.hidden
                for subscription in self._following.values():
                    self.hub.rooms.note_hidden(subscription.room, subscription)
            self.deliver(encode({"type": "pong"}))
        else:
            self.allowance.spend(len(message.topics) / _TOPICS_PER_MESSAGE)
            await self._follow(list(dict.fromkeys(message.topics)))

    async def _follow(self, names: list[str]) -> None:
        for subscription in list(self._following.values()):
            if subscription.name in names:
                subscription.room.send_state([subscription])
            else:
                self.drop(subscription)
        added = [each for name in names if name not in self._following if (each := self._add(name))]
        if not added:
            return
        try:
            found = await self._read(added)
        except Refusal as refusal:
            found = {subscription.address: refusal for subscription in added}
        for subscription in added:
            snapshot = found[subscription.address]
            if isinstance(snapshot, Refusal):
                self.drop(subscription, snapshot)
            elif self._following.get(subscription.name) is subscription:
                self.hub.rooms.enter(subscription.room, subscription, snapshot)

    def _add(self, name: str) -> _Subscription | None:
        try:
            address = address_of(name, self.actor.id, self.hub.rooms.topics)
        except Refusal as refusal:
            self.deliver(error_message(refusal, "follow", topic=name))
            return None
        self._following[name] = _Subscription(self, name, address)
        return self._following[name]

    async def _read(self, subscriptions: list[_Subscription]) -> dict[Address, Any]:
        """The actor is read again too, since the socket may have followed nothing for long."""
        addresses = [subscription.address for subscription in subscriptions]

        def read() -> dict[Address, Any]:
            if self.actor.player:
                self.actor.as_of_now().require_player()
            return read_for(self._asker, addresses)

        return await self.hub.database.read_for_arrival(read)

    async def check_rights(self) -> None:
        subscriptions = list(self._following.values())
        try:
            found = await self._read(subscriptions)
        except Refusal as refusal:
            if refusal.code == "not_seated":
                self.hang_up(CLOSE_LOGGED_OUT)
            return
        for subscription in subscriptions:
            if isinstance(why := found[subscription.address], Refusal):
                self.drop(subscription, why)


class HallOfFameSocket(LiveSocket):
    _messages = TypeAdapter(PingMessage)
    # Nobody in particular, so that a logout does not close it.
    actor, _asker = Actor(None, None, ""), Asker(None, "", "")
    _has_greeted = False

    async def connect(self) -> None:
        await self.accept()
        await self._follow([BOARDS.name])
        if not self._following:
            self.hang_up(CLOSE_FAILED)

    def show_topic(self, name: str, revision: str | None, state: str) -> None:
        self.deliver(encode({"type": "changed" if self._has_greeted else "pong"}))
        self._has_greeted = True
