"""Players who use only the public protocol. Like the page they reconnect and resend; unlike it
they never ask for the state, so a broadcast that goes missing is not covered up.
"""

import asyncio
import json
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from random import Random
from typing import Any

import requests
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import WebSocketException
from websockets.typing import Origin

from game.sim.opponents import perfect_candidates, random_candidates
from game.sim.position import Position
from game.sim.variants import VARIANTS
from tests.faults.ledger import Ledger, Move, State, View

_RETRY_SECONDS = 0.3


class Bot:
    """One browser. Each request and socket goes to any of the site's processes."""

    def __init__(self, urls: list[str], ledger: Ledger, rng: Random) -> None:
        self.urls, self.ledger, self.rng = urls, ledger, rng
        self._http = requests.Session()
        self._http.trust_env = False
        self._http.headers["Connection"] = "close"

    async def sign_up(self, name: str) -> None:
        """Call it before the faults begin: it is not safe to repeat."""
        password = secrets.token_hex()
        form = {"username": name, "password1": password, "password2": password}
        response = await asyncio.to_thread(self._send, "POST", self.urls[0], "/signup", data=form)
        assert response.history, f"{name} could not sign up"

    async def post(self, path: str, **body: Any) -> State:
        return await self.request("POST", path, json=body)

    async def request(
        self, method: str, path: str, *, may_be_late: bool = False, **options: Any
    ) -> State:
        """One that `may_be_late` gets its refusal as the answer."""
        while True:
            with suppress(requests.RequestException):
                response = await asyncio.to_thread(
                    self._send, method, self.rng.choice(self.urls), path, **options
                )
                if response.ok or (may_be_late and response.status_code in (403, 409)):
                    return dict(response.json())
                if response.status_code != 503:
                    self.ledger.problems.append(f"{path} answered {response.status_code}")
            await asyncio.sleep(_RETRY_SECONDS)

    def _send(self, method: str, url: str, path: str, **options: Any) -> requests.Response:
        if "csrftoken" not in self._http.cookies:
            page = self._http.get(url, timeout=30)
            if not page.ok:
                return page
        headers = {"X-CSRFToken": self._http.cookies["csrftoken"] or ""}
        return self._http.request(method, url + path, headers=headers, timeout=30, **options)

    async def dial(self, game_id: str, **options: Any) -> ClientConnection:
        return await self.dial_path(f"/ws/games/{game_id}", **options)

    async def dial_path(self, path: str, **options: Any) -> ClientConnection:
        while True:
            url = self.rng.choice(self.urls)
            with suppress(OSError, WebSocketException, EOFError):
                return await connect(
                    f"ws{url.removeprefix('http')}{path}",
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
        self._position: Position | None = None
        self.may_rewind_to: int | None = None
        """The ply that an agreed takeback goes back to."""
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
            kept = self.state["moves"][: self.may_rewind_to]
            if message["moves"][: len(kept)] != kept:
                self.ledger.problems.append(f"game={self.game_id} took back a move that it showed")
            self.state = message
            self._changed.set()
        elif message["type"] == "error" and message["code"] in ("unavailable", "paused"):
            # A class's game is paused while a fault keeps one of its players away.
            self.ledger.refusals += 1
            await asyncio.sleep(_RETRY_SECONDS)
            await self._send_unanswered()
        elif message["type"] == "error" and not self._is_late_repeat(message):
            self.ledger.problems.append(f"game={self.game_id} refused a message: {message['code']}")

    def _is_late_repeat(self, error: dict[str, Any]) -> bool:
        """A grant that is sent twice is refused, and so is a move resent after its takeback."""
        is_agreed = self.may_rewind_to is not None or self.game_id in self.ledger.takebacks
        repeats = [("takeback", "not_allowed"), ("move", "stale_ply")]
        return is_agreed and (error.get("about"), error["code"]) in repeats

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

    async def until(self, fits: Callable[[State], object]) -> None:
        while not (fits(self.state) or self.is_over):
            await self.next_state()

    async def send(self, is_done: Callable[[State], object], **message: Any) -> None:
        """Again if need be, until a state shows that it is done."""
        self._unanswered = json.dumps(message)
        await self._send_unanswered()
        await self.until(is_done)
        self._unanswered = None

    async def move(self, move: Move) -> None:
        ply, sent_at = len(self.state["moves"]), time.monotonic()
        waits = self.ledger.waits[self.ledger.fault]
        self.ledger.sent[self.game_id].add((ply, move))
        message = {"type": "move", "ply": ply, "line": move[:2], "revision": self.state["revision"]}
        await self.send(lambda state: len(state["moves"]) > ply, **message)
        if self.state["moves"][ply : ply + 1] == [list(move)]:
            self.ledger.acknowledged[self.game_id].add((ply, move))
            self.ledger.moves += 1
            waits.append(time.monotonic() - sent_at)
        else:
            self.ledger.problems.append(f"game={self.game_id} went on without the move {move}")

    async def think_and_move(self, think_seconds: float) -> None:
        """Perfectly in a streak, so that streaks grow, and otherwise at random."""
        await asyncio.sleep(think_seconds * self.bot.rng.uniform(0.5, 1.5))
        position = self._position
        if position is None or self.game_id in self.ledger.takebacks:
            position = Position.start(VARIANTS[self.state["variant"]])
        for move in self.state["moves"][position.ply :]:
            position = position.play(*move)
        self._position = position
        choose = perfect_candidates if self.state["mode"] == "streak" else random_candidates
        await self.move(self.bot.rng.choice(choose(position)))

    async def play(self, think_seconds: float) -> None:
        while await self.await_turn():
            await self.think_and_move(think_seconds)
        if self.state["streak"] is not None:
            self.ledger.streaks[self.game_id] = self.state["streak"]

    async def close(self) -> None:
        self._listening.cancel()
        self.ledger.last_views[self.game_id].append(View.of(self.state))
        if self.socket:
            await self.socket.close()


class Feed:
    """One bot's /ws/live socket, which follows one topic."""

    def __init__(self, bot: Bot, topic: str) -> None:
        self.state: State | None = None
        self._socket: ClientConnection | None = None
        self._listening = asyncio.create_task(self._listen(bot, topic))

    async def _listen(self, bot: Bot, topic: str) -> None:
        follow = json.dumps({"type": "follow", "topics": [topic]})
        while True:
            self._socket = socket = await bot.dial_path("/ws/live")
            with suppress(WebSocketException):
                await socket.send(follow)
                async for text in socket:
                    message = json.loads(text)
                    if message["type"] == "topic":
                        self.state = message["state"]
                    elif message["code"] == "unavailable":
                        await asyncio.sleep(_RETRY_SECONDS)
                        await socket.send(follow)
                    else:
                        bot.ledger.problems.append(f"{topic} was refused: {message['code']}")

    async def close(self) -> None:
        self._listening.cancel()
        if self._socket:
            await self._socket.close()
