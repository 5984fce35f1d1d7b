"""A game as the asker of a page or a route may have it."""

from django.http import HttpRequest

from game.play.actions.change import current_match
from game.play.topics import GAMES
from game.players.actor import current_player_id
from game.referee.match import Match


def visible_match(request: HttpRequest, game_id: str) -> Match:
    match = current_match(game_id)
    GAMES.require_may_follow(match, current_player_id(request))
    return match
