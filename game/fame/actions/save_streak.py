"""Saving an ended streak to the Hall of Fame."""

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.fame.actions.rank import rerank
from game.fame.queries.entries import games_in_streak, require_ended_streak
from game.learn.queries.chances import chances_of
from game.models import Entry, Player
from game.names.rules import clean_name
from game.play.queries.games import load_match
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import one_at_a_time
from game.players.actions.rename import hold_name, show_name, stand_in_name
from game.players.queries.logins import require_no_pupil
from game.players.queries.names import must_be_held
from game.sim.suspicion import weigh


class AlreadySaved(Refusal):
    def __init__(self, entry: Entry) -> None:
        super().__init__("already_saved", url=entry.get_absolute_url())
        self.entry = entry


def save_streak(player: Player, game_id: str, typed_name: str, *, rename: bool = True) -> Entry:
    """An account's entry carries the account's name, whatever was typed.

    With `rename`, a guest takes the entry's name, in their earlier games too.
    """
    match = load_match(game_id)
    if not match.seats_of(player.pk):
        raise Refusal("not_owner")
    require_ended_streak(match)
    require_no_pupil(player)
    if player.is_bot:
        raise Refusal("not_allowed", _("The Hall of Fame is for people. Bots have a rating board."))
    games = games_in_streak(match.series)
    evidence = weigh(game.position for game in games)
    chances = [each for game in games if (each := chances_of(game, 0))]
    with one_at_a_time(), on_behalf_of(player):
        if saved := Entry.objects.filter(game=match.id).first():
            raise AlreadySaved(saved)
        if player.is_barred:
            raise Refusal("banned", _("A moderator has barred you from the Hall of Fame."))
        name = player.name if player.account_id else clean_name(typed_name)
        is_held = not player.account_id and must_be_held(player.pk, name)
        entry = Entry.objects.create(
            game_id=match.id,
            player=player,
            name=stand_in_name() if is_held else name,
            streak=match.round,
            chances_offered=sum(each.offered for each in chances),
            chances_taken=sum(each.taken for each in chances),
            **evidence._asdict(),
        )
        if is_held:
            hold_name(player, name, entry)
        elif rename and not player.account_id:
            show_name(player, name)
        rerank(player.pk)
    return entry
