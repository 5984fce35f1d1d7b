from typing import Any

from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.db import transaction
from django.urls import path

from benchmarks.peers.textbook.models import Game, Move
from game.sim.position import Position
from game.sim.variants import CLASSIC


def _state(position: Position) -> dict[str, Any]:
    result = {"loser": position.loser} if position.closed else None
    return {"type": "state", "moves": position.moves, "result": result}


def _position(game: Game) -> Position:
    return Position.replay(CLASSIC, [(move.a, move.b) for move in Move.objects.filter(game=game)])


def _open(name: str) -> dict[str, Any]:
    return _state(_position(Game.objects.get_or_create(name=name)[0]))


@transaction.atomic
def _move(name: str, seat: int, a: int, b: int) -> dict[str, Any]:
    game = Game.objects.select_for_update().get(name=name)
    position = _position(game)
    if position.turn != seat:
        raise ValueError("Not your turn")
    position = position.play(a, b)
    Move.objects.create(game=game, ply=position.ply, a=a, b=b)
    if position.closed:
        game.loser = position.loser
        game.save()
    return _state(position)


class GameConsumer(AsyncJsonWebsocketConsumer):
    async def connect(self) -> None:
        self.name, self.seat = self.scope["url_route"]["kwargs"].values()
        await self.channel_layer.group_add(self.name, self.channel_name)
        await self.accept()
        await self.send_json(await database_sync_to_async(_open)(self.name))

    async def disconnect(self, code: int) -> None:
        await self.channel_layer.group_discard(self.name, self.channel_name)

    async def receive_json(self, content: dict[str, Any]) -> None:
        state = await database_sync_to_async(_move)(self.name, self.seat, *content["line"])
        await self.channel_layer.group_send(self.name, state)

    async def state(self, event: dict[str, Any]) -> None:
        await self.send_json(event)


application = URLRouter([path("ws/<name>/<int:seat>", GameConsumer.as_asgi())])
