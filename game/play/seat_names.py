"""What a seat is called in a sentence. A state has the same names for all, and they are English."""

from django.utils.translation import gettext as _

from game.common.wording import isolated
from game.referee.match import Seat


def spoken_name(seat: Seat) -> str:
    if seat.name:
        return isolated(seat.name)
    return {"ai": _("AI"), "open": "", "human": _("Anonymous")}[seat.kind]
