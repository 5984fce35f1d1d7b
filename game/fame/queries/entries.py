"""Single entries of the Hall of Fame, and the games behind them."""

import re

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.models import Entry, Game, Player, Standing
from game.models.standing import ALL_TIME
from game.names.keys import caseless
from game.play.queries.games import as_matches
from game.referee.match import ID_PATTERN, Match


def require_ended_streak(match: Match) -> None:
    if not match.terms.streak or match.loser != 0 or match.round < 1:
        raise Refusal("no_streak")


def games_in_streak(series: str) -> list[Match]:
    return as_matches(Game.objects.filter(series=series).order_by("round"))


def is_public(entry: Entry) -> bool:
    return not (entry.is_hidden or entry.player.is_barred or entry.player.is_bot)


def better_entry(entry: Entry) -> Entry | None:
    """The one that takes this entry's place on the all-time board. `entry` may be unsaved."""
    standings = Standing.objects.filter(player=entry.player, board=ALL_TIME).select_related("entry")
    listed = (each.entry for each in standings if each.entry.streak >= entry.streak)
    same_name = (each for each in listed if caseless(each.name) == caseless(entry.name))
    return next((each for each in same_name if each != entry), None)


def load_entry(game_id: str, viewer: Player | None) -> Entry:
    """One that a moderator has taken down is there only for its owner and for staff."""
    entries = Entry.objects.select_related("player", "game")
    entry = entries.filter(game=game_id).first() if re.fullmatch(ID_PATTERN, game_id) else None
    if entry and (is_public(entry) or (viewer and (viewer == entry.player or viewer.is_staff))):
        return entry
    raise Refusal("not_found", _("There is no such entry in the Hall of Fame."))
