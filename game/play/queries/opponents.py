"""Whom a player may challenge, or play again."""

from django.db.models import Q
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.models import Departure, Player
from game.names.keys import caseless, login_keys, lookalike
from game.names.rules import clean_name
from game.play.queries.games import paired_games
from game.play.queries.reach import out_of_reach, require_may_challenge
from game.players.queries.logins import banned_among
from game.referee.match import Match, Seat
from game.sim.house_bots import HOUSE_BOTS, HouseBot


def named_player(name: str) -> Player:
    """The account that others see under this name, which is not always its login."""
    name = clean_name(name)
    alike = Q(account__login_key__in=login_keys(name)) | Q(account__look_key=lookalike(name))
    for player in Player.objects.filter(alike):
        if caseless(player.name) == caseless(name) or lookalike(player.name) == lookalike(name):
            return player
    raise Refusal("not_found", _("No account has that name. Check how you wrote it."))


def opponent_named(name: str, challenger: Player) -> Seat | HouseBot:
    for bot in HOUSE_BOTS.values():
        if caseless(bot.name) == caseless(clean_name(name)):
            return bot
    player = named_player(name)
    require_may_challenge(challenger, player)
    return player.as_seat()


def unable_to_play_again(match: Match, player: int) -> list[int]:
    others = [other for other in match.players if other != player]
    if match.mode == "paired" and paired_games(match.players):
        return others
    leaving = Departure.objects.filter(player__in=others, heir=None).values_list("pk", flat=True)
    return [*banned_among(others), *leaving, *out_of_reach(player)]
