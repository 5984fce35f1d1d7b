"""A bot that accepts every challenge and draws any safe line. See docs/programmers/bots.md."""

import json
import os
import random
import sys
from itertools import combinations, product
from typing import Any

import requests
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

SITE = os.environ["SIXDOTS_URL"].rstrip("/")
HEADERS = {"Authorization": f"Bearer {os.environ['SIXDOTS_TOKEN']}"}
DOTS = {"classic": 6, "two-lines": 6, "three-players": 17, "shared-colours": 17, "big": 18}


def post(path: str, **body: Any) -> None:
    answer = requests.post(f"{SITE}/api/games/{path}", json=body, headers=HEADERS, timeout=10)
    if not answer.ok:
        print(answer.text)


def choose(game: dict[str, Any]) -> tuple[list[int], int]:
    drawn = [move[:2] for move in game["moves"]]
    lines = map(list, combinations(range(DOTS[game["variant"]]), 2))
    colours = range(3) if game["variant"] == "shared-colours" else [game["turn"]]
    free = [(line, colour) for line, colour in product(lines, colours) if line not in drawn]
    safe = [(line, colour) for line, colour in free if line not in game["poison"][colour]]
    return random.choice(safe or free)


try:
    with connect(f"ws{SITE.removeprefix('http')}/ws/live", additional_headers=HEADERS) as socket:
        socket.send(json.dumps({"type": "follow", "topics": ["me"]}))
        for message in map(json.loads, socket):
            if message["type"] == "error":
                sys.exit(message["message"])
            for game in message.get("state", {}).get("games", []):
                if game["challenges_you"]:
                    post(f"{game['id']}/join")
                elif game["turn"] in game["your_seats"]:
                    (line, colour), ply = choose(game), len(game["moves"])
                    post(f"{game['id']}/messages", type="move", ply=ply, line=line, colour=colour)
except InvalidStatus as refusal:
    sys.exit(bytes(refusal.response.body or b"").decode() or str(refusal))
