"""Players who use only the public protocol. Like the page they reconnect and resend; unlike it
they never ask for the state, so a broadcast that goes missing is not covered up.
"""

import asyncio
import json
import time
from contextlib import suppress
from random import Random
from typing import Any

import requests
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from benchmarks.faults.ledger import Ledger, Move, State, View
from game.sim.opponents import perfect_candidates, random_candidates
from game.sim.position import Position
from game.sim.variants import VARIANTS

_RETRY_SECONDS = 0.3


class Bot:
    """One browser. Each request and socket goes to any of the site's processes."""

    def __init__(self, urls: list[str], ledger: Ledger, rng: Random) -> None:
        self.urls, self.ledger, self.rng = urls, ledger, rng
        self._http = requests.Session()
        self._http.trust_env = False
        self._http.headers["Connection"] = "close"

    async def post(self, path: str, **body: Any) -> State:
        while True:
            with suppress(requests.RequestException):
                response = await asyncio.to_thread(
                    self._post, self.rng.choice(self.urls), path, body
                )
                if response.ok:
                    return dict(response.json())
                if response.status_code != 503:
                    self.ledger.problems.append(f"{path} answered {response.status_code}")
            await asyncio.sleep(_RETRY_SECONDS)

    def _post(self, url: str, path: str, body: dict[str, Any]) -> requests.Response:
        if "csrftoken" not in self._http.cookies:
            page = self._http.get(url, timeout=30)
            if not page.ok:
                return page
        headers = {"X-CSRFToken": self._http.cookies["csrftoken"] or ""}
        return self._http.post(url + path, json=body, headers=headers, timeout=30)

    async def dial(self, game_id: str, **options: Any) -> ClientConnection:
        while True:
            url = self.rng.choice(self.urls)
            with suppress(OSError, WebSocketException, EOFError):
                return await connect(
                    f"ws{url.removeprefix('http')}/ws/games/{game_id}",
                    origin=Origin(url),
                    additional_headers={
                        "Cookie": f"sixdots={self._http.cookies.get('sixdots', '')}"
                    },
                    proxy=None,
                    ping_interval=None,
                    compression=None,
                    close_timeout=1,
                    **options,
                )
            await asyncio.sleep(_RETRY_SECONDS * self.rng.uniform(0.5, 1.5))


class Tab:
    """One bot's page of one game."""

    def __init__(self, bot: Bot, game_id: str) -> None:
        self.bot, self.game_id, self.ledger = bot, game_id, bot.ledger
        self.socket: ClientConnection | None = None
        self.state: State = {"revision": -1, "status": "", "moves": [], "result": None}
        self.was_dropped = False
        self._unanswered: str | None = None
        self._changed = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    async def _listen(self) -> None:
        while True:
            self.socket = await self.bot.dial(self.game_id)
            with suppress(WebSocketException):
                await self._send_unanswered()
                async for text in self.socket:
                    await self._hear(json.loads(text))
            self.ledger.drops += 1
            self.was_dropped = True

    async def _hear(self, message: dict[str, Any]) -> None:
        if message["type"] == "state" and message["revision"] >= self.state["revision"]:
            if message["moves"][: len(self.state["moves"])] != self.state["moves"]:
                self.ledger.problems.append(f"game={self.game_id} took back a move that it showed")
            self.state = message
            self._changed.set()
        elif message["type"] == "error" and message["code"] == "unavailable":
            self.ledger.refusals += 1
            await asyncio.sleep(_RETRY_SECONDS)
            await self._send_unanswered()
        elif message["type"] == "error":
            self.ledger.problems.append(f"game={self.game_id} refused a move: {message['code']}")

    async def _send_unanswered(self) -> None:
        if self.socket and self._unanswered:
            with suppress(WebSocketException):
                await self.socket.send(self._unanswered)

    async def next_state(self) -> None:
        self._changed.clear()
        await self._changed.wait()

    @property
    def is_over(self) -> bool:
        return self.state["status"] in ("finished", "aborted")

    async def await_turn(self) -> bool:
        """False once the game is over."""
        while not self.is_over and self.state.get("turn") not in self.state.get("your_seats", ()):
            await self.next_state()
        return not self.is_over

    async def move(self, move: Move) -> None:
        """Sends it, again if need be, until a state holds it."""
        ply, sent_at = len(self.state["moves"]), time.monotonic()
        waits = self.ledger.waits[self.ledger.fault]
        self.ledger.sent[self.game_id].add((ply, move))
        self._unanswered = json.dumps({"type": "move", "ply": ply, "line": move[:2]})
        await self._send_unanswered()
        while len(self.state["moves"]) <= ply and not self.is_over:
            await self.next_state()
        self._unanswered = None
        if self.state["moves"][ply : ply + 1] == [list(move)]:
            self.ledger.acknowledged[self.game_id].add((ply, move))
            self.ledger.moves += 1
            waits.append(time.monotonic() - sent_at)
        else:
            self.ledger.problems.append(f"game={self.game_id} went on without the move {move}")

    async def play(self, think_seconds: float) -> None:
        """To the end of the game: perfectly for a streak, so that streaks grow, else at random."""
        position = None
        while await self.await_turn():
            await asyncio.sleep(think_seconds * self.bot.rng.uniform(0.5, 1.5))
            position = position or Position.start(VARIANTS[self.state["variant"]])
            for move in self.state["moves"][position.ply :]:
                position = position.play(*move)
            choose = perfect_candidates if self.state["mode"] == "streak" else random_candidates
            await self.move(self.bot.rng.choice(choose(position)))
        if self.state["streak"] is not None:
            self.ledger.streaks[self.game_id] = self.state["streak"]

    async def close(self) -> None:
        self._listening.cancel()
        self.ledger.last_views[self.game_id].append(View.of(self.state))
        if self.socket:
            await self.socket.close()
