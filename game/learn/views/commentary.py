"""A review's sentences. Each says only what `game.sim.review` found in the position."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.play.state import seat_name
from game.referee.match import Match
from game.sim.notation import letters
from game.sim.position import Position
from game.sim.review import CouldWait, Judgement, Miscount, safe_counts
from game.sim.variants import Line

_MOST_NAMED = 3


def spelled(dots: Sequence[int]) -> str:
    # Word joiners keep a line's name from breaking at its dash.
    return letters(dots, "\u2060–\u2060")


def _any_of(lines: Sequence[Line]) -> str:
    if len(lines) > _MOST_NAMED:
        return _("Any of the %(count)d marked lines") % {"count": len(lines)}
    *others, last = map(spelled, lines)
    if not others:
        return last
    return _("%(others)s or %(last)s") % {"others": ", ".join(others), "last": last}


class Commentator(NamedTuple):
    """Speaks to one reader: "you" is the seat that they held, if they held exactly one."""

    match: Match
    own_seat: int | None

    def pen(self, colour: int) -> int:
        variant = self.match.variant
        if self.own_seat is None or variant.shares_colours:
            return colour
        return (colour - self.own_seat) % variant.colours

    def colour_name(self, colour: int) -> str:
        return (_("Orange"), _("Blue"), _("Green"))[self.pen(colour)]

    def name(self, seat: int) -> str:
        if not self.match.variant.shares_colours:
            return self.colour_name(seat)
        if self.match.terms.one_device:
            return _("Player %(number)d") % {"number": seat + 1}
        return seat_name(self.match.seats[seat])

    def label(self, colour: int) -> str:
        """Who drew in a colour, for the legend."""
        if self.match.variant.shares_colours or self.match.terms.one_device:
            return self.colour_name(colour)
        return _("You") if colour == self.own_seat else seat_name(self.match.seats[colour])

    def _about(self, seat: int, own: str, other: str, **values: object) -> str:
        return (own if seat == self.own_seat else other) % {"name": self.name(seat), **values}

    def drew(self, before: Position, line: Line) -> str:
        if before.ply < self.match.start_ply:
            return _("%(line)s was given") % {"line": spelled(line)}
        own, other = _("You drew %(line)s"), _("%(name)s drew %(line)s")
        return self._about(before.turn, own, other, line=spelled(line))

    def preset(self) -> str:
        return _("It was on the board before the game began.")

    def standing(self, seat: int) -> str:
        return self._about(seat, _("You are winning."), _("%(name)s is winning."))

    def opening(self, seat: int) -> str:
        return self._about(
            seat,
            _("With perfect play you win, because you move second."),
            _("With perfect play %(name)s wins, by moving second."),
        )

    def chance(self, seat: int) -> str:
        return self._about(
            seat, _("Now you have a win to take."), _("Now %(name)s has a win to take.")
        )

    def never_won(self, seat: int) -> str:
        return self._about(
            seat, _("You never had a win to take."), _("%(name)s never had a win to take.")
        )

    def ending(self) -> str:
        """How the game ended, if no shape was closed."""
        own, other = {
            "resigned": (_("You resigned here."), _("%(name)s resigned here.")),
            "timeout": (_("You ran out of time here."), _("%(name)s ran out of time here.")),
        }.get(self.match.reason or "", (_("You left here."), _("%(name)s left here.")))
        return self._about(self.match.loser or 0, own, other)

    def counts(self, position: Position) -> str:
        counts = sorted(enumerate(safe_counts(position)), key=lambda each: self.pen(each[0]))
        listed = ", ".join(f"{self.colour_name(colour)} {count}" for colour, count in counts)
        return _("Safe lines: %(counts)s.") % {"counts": listed}

    def closing(self, before: Position, after: Position) -> str:
        safe = len({move[:2] for move in before.safe_moves()})
        if not safe:
            sentence = _("No safe line was left, so this one had to close %(shape)s.")
        else:
            sentence = ngettext(
                "%(line)s closed %(shape)s, with %(count)d safe line still free.",
                "%(line)s closed %(shape)s, with %(count)d safe lines still free.",
                safe,
            )
        line = spelled(after.moves[-1][:2])
        return sentence % {"line": line, "shape": spelled(after.closed), "count": safe}

    def verdict(self, before: Position, after: Position, judgement: Judgement) -> list[str]:
        best = {"lines": _any_of(judgement.best), "count": len(judgement.best)}
        if judgement.effect == "threw":
            why = self.closing(before, after) if after.closed else self._why(after, judgement)
            return [_("%(lines)s would have won.") % best, why]
        if after.closed:
            return [self.closing(before, after)]
        if judgement.effect == "hastened":
            return [_("No line won here. %(lines)s would have held out longer.") % best]
        if judgement.effect == "resisted":
            return [_("No line won here, and none held out longer than this one.")]
        if len(judgement.best) == 1:
            return [_("It was the only line that won.")]
        return [_("It was one of %(count)d lines that won.") % best]

    def _why(self, after: Position, judgement: Judgement) -> str:
        *line, mover = after.moves[-1]
        reason, other = judgement.reason, 1 - mover
        if isinstance(reason, Miscount):
            return ngettext(
                "%(line)s left %(mover)s %(own)d safe line to %(others)s %(theirs)d; "
                "%(better)s leaves %(better_own)d to %(better_theirs)d.",
                "%(line)s left %(mover)s %(own)d safe lines to %(others)s %(theirs)d; "
                "%(better)s leaves %(better_own)d to %(better_theirs)d.",
                reason.left[0],
            ) % {
                "line": spelled(line),
                "mover": self._about(mover, _("you"), "%(name)s"),
                "others": self._about(other, _("your"), _("%(name)s’s")),
                "own": reason.left[0],
                "theirs": reason.left[1],
                "better": spelled(reason.better),
                "better_own": reason.better_left[0],
                "better_theirs": reason.better_left[1],
            }
        if isinstance(reason, CouldWait):
            return self._about(
                other,
                _("%(line)s was poison for you; any line that was safe for both won."),
                _("%(line)s was poison for %(name)s; any line that was safe for both won."),
                line=spelled(line),
            )
        return _("Counting does not settle this one: it takes looking ahead.")
