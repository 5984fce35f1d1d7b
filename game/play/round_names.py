"""What a tournament's round is called. A knock-out's last three are named as in its bracket."""

from django.utils.translation import gettext as _

from game.referee.terms import Terms


def round_name(terms: Terms) -> str:
    last = {0: _("The final"), 1: _("Semi-finals"), 2: _("Quarter-finals")}
    if terms.rounds_left in last:
        return last[terms.rounds_left]
    return _("Round %(round)s") % {"round": terms.event_round} if terms.event_round else ""
