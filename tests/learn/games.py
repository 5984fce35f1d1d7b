"""Games that go exactly as a test needs, played through the public protocol."""

import json
import re

from game.sim.notation import read_game
from game.sim.variants import CLASSIC, VARIANTS
from tests.support.client import friend_game

SWINGS = "AB BF BD DF AF EF AE BC CF CE CD AD DE AC BE"
"""Blue throws the win away on line 6, Orange takes it, miscounts on line 9 and loses."""


def moves_of(text, variant=CLASSIC):
    return read_game(variant, text).moves


def play_friends(host, guest, moves, variant="classic", **options):
    """Returns the host's socket, whose state has all the moves."""
    sockets = friend_game(host, guest, variant=variant, **options)
    for ply, move in enumerate(moves):
        socket = sockets[VARIANTS[variant].seat_at(ply)]
        socket.until(lambda state, ply=ply: len(state["moves"]) == ply)
        socket.move(*move)
    sockets[0].until(lambda state: len(state["moves"]) == len(moves))
    return sockets[0]


def play_alone(player, moves):
    """A pass-and-play game's socket."""
    socket = player.open(player.create("local")["id"])
    for move in moves:
        socket.move(*move)
    return socket


def resign(socket):
    socket.send("resign")
    return socket.until(lambda state: state["status"] == "finished")


def review_of(client, game_id):
    page = client.get(f"/g/{game_id}/review")
    assert page.status_code == 200
    data = re.search(r'id="page"[^>]*>(.*?)</script>', page.text)[1]
    return json.loads(data.replace("\\u2060", ""))
