"""An arena: open to anyone with the code, against the clock, with double points for a run."""

from django.utils.translation import gettext_lazy as _

from game.common.refusal import Refusal
from game.events.formats.continuous import Continuous
from game.models import Event
from game.referee.terms import Terms
from game.sim.variants import PLAYABLE

_MINUTES = 20
_SIX_DOT_CLOCK, _LARGE_BOARD_CLOCK = (60, 2), (300, 3)
_FIRST_MOVE_MS = 30_000
_DOUBLED_AFTER_WINS = 2


class Arena(Continuous):
    label = _("Arena")
    default_name = _("Our arena")
    end_label = _("End the arena")

    most_members = 1_000
    standings_per_page = 15
    points_for_draw = 1

    def complete(self, event: Event) -> None:
        if self.is_private:
            problem = _("Anyone can see an arena, so it cannot belong to a class.")
            raise Refusal("bad_request", str(problem))
        event.minutes = event.minutes or _MINUTES
        if event.control is None:
            clock = _LARGE_BOARD_CLOCK if PLAYABLE[event.variant].is_large else _SIX_DOT_CLOCK
            event.clock_seconds, event.clock_increment = clock

    def terms(self, event: Event, *, against_ai: bool) -> Terms:
        terms = super().terms(event, against_ai=against_ai)
        return terms._replace(first_move_ms=_FIRST_MOVE_MS, first_move_forfeits=True)

    def points_for_win(self, wins_in_a_row: int) -> int:
        return 4 if wins_in_a_row >= _DOUBLED_AFTER_WINS else 2
