"""Playing Sim on each server, through its own public protocol."""

import asyncio
import json
import secrets
from collections.abc import Callable
from itertools import cycle
from typing import Any, Protocol, Self

import requests

from benchmarks.speed.wire import Wire
from game.sim.position import Move

_PLAYERS = 400


def has_lines(count: int) -> Callable[[bytes], bool]:
    """Fits a state with at least this many moves. A refusal fails the benchmark."""

    def fits(text: bytes) -> bool:
        message = json.loads(text)
        assert message["type"] != "error", message
        return message["type"] == "state" and len(message["moves"]) >= count

    return fits


def move_message(ply: int, move: Move) -> str:
    return json.dumps({"type": "move", "ply": ply, "line": move[:2], "colour": move[2]})


class Table:
    """A two-player game with both sockets open."""

    def __init__(self, game_id: str, wires: list[Wire]) -> None:
        self.id = game_id
        self.wires = wires

    async def draw(self, ply: int, move: Move) -> int | None:
        """Returns once the opponent has the move, with the loser if there is one."""
        arrival = self.wires[1 - ply % 2].expect(has_lines(ply + 1))
        self.wires[ply % 2].send(move_message(ply, move))
        result = json.loads(await arrival)["result"]
        return int(result["loser"]) if result else None

    def close(self) -> None:
        for wire in self.wires:
            wire.close()


class Site(Protocol):
    async def new_table(self) -> Table: ...


class Player:
    """A Six Dots visitor with cookies of their own."""

    def __init__(self, url: str) -> None:
        self.url = url
        self.http = requests.Session()
        self.http.trust_env = False

    def skip_first_page(self) -> Self:
        """Picks its own CSRF token, so that a crowd of thousands gathers in half the time."""
        self.http.cookies["csrftoken"] = secrets.token_hex(16)
        return self

    async def post(self, path: str, **body: Any) -> Any:
        return await asyncio.to_thread(self._post, path, body)

    def _post(self, path: str, body: dict[str, Any]) -> Any:
        if not self.http.cookies:
            self.http.get(self.url, timeout=60)
        # Closed each time, so that idle connections do not count among the server's sockets.
        headers = {"X-CSRFToken": str(self.http.cookies["csrftoken"]), "Connection": "close"}
        response = self.http.post(self.url + path, json=body, headers=headers, timeout=60)
        response.raise_for_status()
        return response.json()

    @property
    def _cookie(self) -> str:
        return f"sixdots={self.http.cookies.get('sixdots', '')}"

    async def open(self, game_id: str) -> Wire:
        return await Wire.open(self.url, f"/ws/games/{game_id}", has_lines(0), self._cookie)

    async def follow(self, *topics: str) -> Wire:
        hello = json.dumps({"type": "follow", "topics": topics})
        wire = await Wire.open(self.url, "/ws/live", bool, self._cookie, hello)
        assert json.loads(wire.greeting)["type"] == "topic", wire.greeting
        return wire


class SixDots:
    """With two addresses, each game has one player on each."""

    def __init__(self, *urls: str) -> None:
        self.url = urls[0]
        self._players = cycle([Player(urls[number % len(urls)]) for number in range(_PLAYERS)])

    async def new_table(self) -> Table:
        host, guest = next(self._players), next(self._players)
        game_id = (await host.post("/api/games", mode="friend", seat=0))["id"]
        await guest.post(f"/api/games/{game_id}/join")
        return Table(game_id, [await host.open(game_id), await guest.open(game_id)])


class Textbook:
    def __init__(self, url: str) -> None:
        self._url = url

    async def new_table(self) -> Table:
        name = secrets.token_hex(6)
        wires = [await Wire.open(self._url, f"/ws/{name}/{seat}", has_lines(0)) for seat in (0, 1)]
        return Table(name, wires)


class BoardgameTable(Table):
    def __init__(self, game_id: str, wires: list[Wire], credentials: list[str]) -> None:
        super().__init__(game_id, wires)
        self._credentials = credentials

    async def draw(self, ply: int, move: Move) -> int | None:
        def fits(text: bytes) -> bool:
            is_update = text.startswith(b'42/sim,["update"')
            return is_update and json.loads(text[7:])[2]["_stateID"] > ply

        seat = ply % 2
        payload = {"type": "draw", "args": move[:2], "playerID": str(seat)}
        action = {
            "type": "MAKE_MOVE",
            "payload": {**payload, "credentials": self._credentials[seat]},
        }
        arrival = self.wires[1 - seat].expect(fits)
        self.wires[seat].send("42/sim," + json.dumps(["update", action, ply, self.id, str(seat)]))
        loser = json.loads((await arrival)[7:])[2]["G"]["loser"]
        return None if loser is None else int(loser)


class Boardgame:
    """boardgame.io's lobby, then its socket.io messages."""

    def __init__(self, url: str) -> None:
        self._url = url

    async def _lobby(self, path: str, **body: Any) -> Any:
        def post() -> Any:
            with requests.Session() as http:
                http.trust_env = False
                return http.post(f"{self._url}/games/sim/{path}", json=body, timeout=60).json()

        return await asyncio.to_thread(post)

    async def new_match(self) -> str:
        return str((await self._lobby("create", numPlayers=2))["matchID"])

    async def take_seat(self, match: str, seat: str) -> tuple[Wire, str]:
        """The player's socket, once it has the state, and their credentials."""
        joined = await self._lobby(f"{match}/join", playerID=seat, playerName="Player")
        path = "/socket.io/?EIO=4&transport=websocket"
        wire = await Wire.open(self._url, path, lambda text: text.startswith(b"0"))
        wire.echoes[b"2"] = "3"
        wire.send("40/sim,")
        await wire.expect(lambda text: text.startswith(b"40/sim"))
        wire.send("42/sim," + json.dumps(["sync", match, seat, joined["playerCredentials"], 2]))
        await wire.expect(lambda text: text.startswith(b'42/sim,["sync"'))
        return wire, joined["playerCredentials"]

    async def new_table(self) -> Table:
        match = await self.new_match()
        seats = [await self.take_seat(match, seat) for seat in "01"]
        return BoardgameTable(match, [wire for wire, _ in seats], [key for _, key in seats])
