"""Matches to test with. Players 1, 2 and 3 hold seats 0, 1 and 2, and time starts at 0."""

from contextlib import contextmanager

import pytest

from game.common.refusal import Refusal
from game.referee import seating, turns
from game.referee.match import Seat
from game.sim.position import Position
from game.sim.variants import CLASSIC

FIRST_PLAYER_LOSES = [(0, 1), (3, 4), (1, 2), (4, 5), (0, 2)]


def person(player):
    return Seat("human", player, f"Player {player}")


def invitation(variant=CLASSIC, mode="friend", **options):
    position = Position.start(variant)
    return seating.set_up(0, mode=mode, position=position, host=person(1), seat=0, **options)


def friends(variant=CLASSIC, **options):
    match = invitation(variant, **options)
    for player in range(2, variant.seats + 1):
        match = seating.join(match, 0, guest=person(player))
    return match


def play(match, *lines, at=0):
    for line in lines:
        player, ply = match.seats[match.turn].player, match.position.ply
        match = turns.move(match, at, player=player, ply=ply, line=line, colour=None)
    return match


@contextmanager
def refused(code):
    with pytest.raises(Refusal) as refusal:
        yield
    assert refusal.value.code == code
