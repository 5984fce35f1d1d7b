"""A class: private, unhurried, and led by its teacher."""

from django.utils.translation import gettext_lazy as _

from game.common.refusal import Refusal
from game.events.formats.continuous import Continuous
from game.models import Event
from game.referee.terms import Terms

_FIRST_MOVE_MS = 45_000


class Classroom(Continuous):
    label = _("Class")
    default_name = _("Our class")
    end_label = _("End the class")

    most_members = 100
    is_private = True
    is_contest = False
    has_activities = True
    has_ai_by_default = True

    def complete(self, event: Event) -> None:
        if event.minutes or event.starts_at or event.is_public:
            problem = _("Only an arena has a length, a start time or a place on the public list.")
            raise Refusal("bad_request", str(problem))
        if event.admits_bots:
            raise Refusal("bad_request", str(_("A class cannot admit bots.")))

    def terms(self, event: Event, *, against_ai: bool) -> Terms:
        terms = super().terms(event, against_ai=against_ai)
        terms = terms._replace(first_move_ms=None if against_ai else _FIRST_MOVE_MS)
        # Against the AI nobody is kept waiting, so only a clock needs stopping.
        if against_ai and event.control is None:
            return terms._replace(claim_after_ms=None, claims_itself=False)
        return terms.holding()
