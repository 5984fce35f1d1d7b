"""Rated matches for tests that need no server, made and ended by the real actions."""

from functools import partial

from game.models import Account, Player, Rating
from game.play.actions.change import change_game
from game.play.actions.start import join_game, start_game
from game.play.queries.games import load_match
from game.referee import endings, turns
from game.referee.terms import PRESETS
from game.sim.position import Position
from game.sim.variants import CLASSIC


def account(name, **fields):
    return Player.objects.create(name=name, account=Account.objects.create(username=name), **fields)


def start_match(one, other, variant=CLASSIC):
    """Its first game, which `one` starts."""
    terms = PRESETS["friend"].as_rated(variant)
    match = start_game(one, "friend", Position.start(variant), terms=terms, seat=0)
    return join_game(other, match.id)


def draw_lines(match, choose, most):
    while not match.is_over and match.position.ply < most:
        *line, colour = choose(match.position)
        mover, ply = match.seats[match.turn].player, match.position.ply
        move = partial(turns.move, player=mover, ply=ply, line=tuple(line), colour=colour)
        match = change_game(match.id, move)
    return match


def lose(match, loser):
    """Ends one game. Returns the match's next, or else this one."""
    seat = match.seats_of(loser.pk)[0]
    ended = change_game(match.id, partial(endings.end, reason="resigned", loser=seat))
    return load_match(ended.next_id) if ended.next_id else ended


def beat(winner, loser, variant=CLASSIC):
    """Returns the match's last game."""
    match = start_match(winner, loser, variant)
    while not match.is_over:
        match = lose(match, loser)
    return match


def draw(one, other):
    return lose(lose(start_match(one, other), one), other)


def rating(player, variant="classic"):
    return Rating.objects.get(player=player, variant=variant).rating
