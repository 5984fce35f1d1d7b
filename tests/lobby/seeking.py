"""The lobby driven through its routes, with no server: the test does the runner's rounds."""

from django.db import transaction

from game.lobby.actions.pair import drop_seeks, plan_round, store_pairs
from game.models import Player
from tests.events.classroom import ok
from tests.referee.matches import FIRST_PLAYER_LOSES


def seek(person, **body):
    return ok(person.api("seeks", **body))["game"]


def run_round():
    pairs, dead = plan_round()
    with transaction.atomic():
        store_pairs(pairs)
        drop_seeks(dead)


def paired(one, other, wait, **body):
    assert seek(one, **body) is None and seek(other, **body) is None
    wait(1)
    run_round()
    return seek(one, **body)


def state(person, game):
    return ok(person.get(f"/api/games/{game}"))


def own_games(person):
    return ok(person.get("/api/games"))["games"]


def send(person, game, type, **fields):
    return person.api(f"games/{game}/messages", type=type, **fields)


def in_seat_order(game, *people):
    return sorted(people, key=lambda person: state(person, game)["your_seats"])


def draw(game, *people, lines=FIRST_PLAYER_LOSES):
    seated = in_seat_order(game, *people)
    for ply, line in enumerate(lines):
        last = ok(send(seated[ply % 2], game, "move", ply=ply, line=line))
    return last


def make_bot(person):
    Player.objects.filter(pk=person.player.pk).update(is_bot=True)
    return person
