"""Sitting down at a device with a card."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from game import limits
from game.common.refusal import Refusal
from game.groups.actions.keeping import note_use
from game.groups.cards import SCANNED_LENGTH, read_card
from game.models import Player, Pupil
from game.models.game import EVENT_CODE_LENGTH
from game.models.group import CARD_LENGTH
from game.players.actions.lock import one_at_a_time
from game.players.actions.sit import choose_to_stay, sit_down
from game.players.actor import asker_of, current_player_id, require_cookie


def use_card(request: HttpRequest, typed: str, *, stay: bool) -> Player:
    """Wrong cards lock nobody out, unless they begin as that pupil's card does."""
    require_cookie(request)
    card = read_card(typed)
    if len(card) == CARD_LENGTH:
        limits.WRONG_ENDINGS_PER_CARD.spend(card[:SCANNED_LENGTH])
    holders = Pupil.objects.filter(card=card).select_related("player", "group")
    if (holder := holders.first()) is None:
        limits.WRONG_CARDS_PER_BROWSER.spend(asker_of(request).browser)
        raise _wrong(card)
    limits.WRONG_ENDINGS_PER_CARD.refund(card[:SCANNED_LENGTH])
    limits.SITTINGS_PER_CARD.spend(holder.pk)
    # In turn with replacing it, which would miss a sitting that began at the same moment.
    with one_at_a_time():
        pupil = holders.first()
        if pupil is None:
            raise _wrong(card)
        if current_player_id(request) == pupil.player_id:
            choose_to_stay(request, stay=stay)
        else:
            sit_down(request, pupil.player, stay=stay)
        note_use(pupil.group)
    return pupil.player


def _wrong(card: str) -> Refusal:
    if len(card) == EVENT_CODE_LENGTH:
        problem = _("That looks like the code of a lesson. The code on your card is longer.")
    elif len(card) < CARD_LENGTH:
        problem = _("That code is too short. The code on your card has 12 characters.")
    else:
        problem = _("No card has that code. Check it, or ask your teacher for a new card.")
    return Refusal("not_found", problem)
