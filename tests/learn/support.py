"""Learners for tests that need no server."""

from functools import partial

from game.play.actions.change import change_game
from game.play.actions.start import start_game
from game.referee import turns
from game.sim.notation import read_game, write_game
from game.sim.position import Position
from game.sim.puzzles import played_out
from game.sim.variants import CLASSIC


def ask(person, route, **query):
    response = person.get(f"/api/{route}", query)
    assert response.status_code == 200, response.content
    return response.json()


def save(person, kind, **body):
    response = person.api(f"progress/{kind}", **body)
    assert response.status_code == 200, response.content
    return response.json()


def refusal(response):
    return response.json()["error"]["code"]


def plain(text):
    return text.replace("\u2060", "")


def won_from(position):
    return write_game(played_out(position)[-1])


def position_in(answer):
    return read_game(CLASSIC, answer["position"]["text"])


def draw(game_id, move):
    return change_game(game_id, partial(turns.draw, a=move[0], b=move[1], colour=None))


def friends_play(first, second, text):
    """The id of a friend game with these lines."""
    game_id = start_game(first.player, "friend", Position.start(CLASSIC), seat=0).id
    assert second.api(f"games/{game_id}/join").status_code == 200
    for move in read_game(CLASSIC, text).moves:
        draw(game_id, move)
    return game_id
