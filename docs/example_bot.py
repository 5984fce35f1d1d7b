"""A bot that accepts every challenge and draws any safe line. See docs/programmers/bots.md.

Given an event's code, it joins that event as well, and stops when the event has ended.
"""

import json
import os
import random
import sys
import time
from contextlib import suppress
from itertools import combinations, product
from typing import Any

import requests
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import ClientConnection, connect

SITE = os.environ["SIXDOTS_URL"].rstrip("/")
HEADERS = {"Authorization": f"Bearer {os.environ['SIXDOTS_TOKEN']}"}
DOTS = {"classic": 6, "two-lines": 6, "three-players": 17, "shared-colours": 17, "big": 18}
PING_SECONDS = 10


def call(method: str, path: str, **body: Any) -> Any:
    """The answer, or None after printing why it was refused."""
    url = f"{SITE}/api/{path}"
    answer = requests.request(method, url, json=body or None, headers=HEADERS, timeout=10)
    if answer.ok:
        return answer.json()
    print(answer.text, file=sys.stderr)
    return None


def choose(game: dict[str, Any]) -> tuple[list[int], int]:
    variant, drawn = game["variant"], [move[:2] for move in game["moves"]]
    # Any other board's id begins with its number of dots, as in 7-avoid-triangle.
    lines = map(list, combinations(range(DOTS.get(variant) or int(variant.split("-")[0])), 2))
    shares_pens = variant == "shared-colours" or variant.endswith("-one-pen")
    colours = range(len(game["poison"])) if shares_pens else [game["turn"]]
    free = [(line, colour) for line, colour in product(lines, colours) if line not in drawn]
    safe = [(line, colour) for line, colour in free if line not in game["poison"][colour]]
    winning = [move for move in free if move not in safe] if "-make-" in variant else []
    return random.choice(winning or safe or free)


def play(games: list[dict[str, Any]]) -> None:
    for game in games:
        if game["challenges_you"]:
            call("POST", f"games/{game['id']}/join?any_board=true")
        elif game["turn"] in game["your_seats"] and not game["paused"]:
            (line, colour), ply = choose(game), len(game["moves"])
            move = {"type": "move", "ply": ply, "line": line, "colour": colour}
            call("POST", f"games/{game['id']}/messages", **move)


def join(code: str) -> str:
    """Gives the event's topic. Joining again, as after a restart, changes nothing."""
    me = call("GET", "me") or sys.exit(1)
    event = call("POST", f"events/{code}/join", name=me["name"]) or sys.exit(1)
    return f"event:{event['code']}"


def take_part(event: dict[str, Any]) -> None:
    if event["status"] == "ended":
        print(f"{event['name']} has ended.")
        sys.exit(0)
    you, route = event["you"], f"events/{event['code']}"
    if not you["ready"] and not you["game"]:
        call("POST", f"{route}/ready", ready=True)
    for pairing in (event.get("rounds") or [[]])[-1]:
        if pairing.get("choosing", {}).get("member") == you["member"]:
            call("POST", f"{route}/choose", starts=False)


def listen(socket: ClientConnection) -> None:
    games: list[dict[str, Any]] = []
    pinged_at = time.monotonic()
    while True:
        with suppress(TimeoutError):
            message = json.loads(socket.recv(timeout=1))
            if message["type"] == "error":
                sys.exit(message["message"])
            if message.get("topic") == "me":
                play(games := message["state"]["games"])
            elif message["type"] == "topic":
                take_part(message["state"])
        # In an event, whoever falls silent while the opponent thinks is taken to have left.
        if time.monotonic() - pinged_at > PING_SECONDS:
            pinged_at = time.monotonic()
            for game in (game for game in games if game["event"] and game["terms"]["claims"]):
                call("POST", f"games/{game['id']}/messages", type="ping")


topics = ["me", *map(join, sys.argv[1:2])]
try:
    with connect(f"ws{SITE.removeprefix('http')}/ws/live", additional_headers=HEADERS) as socket:
        socket.send(json.dumps({"type": "follow", "topics": topics}))
        listen(socket)
except InvalidStatus as refusal:
    sys.exit(bytes(refusal.response.body or b"").decode() or str(refusal))
except ConnectionClosed as closing:
    sys.exit(f"The connection has closed: {closing}")
