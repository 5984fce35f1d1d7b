"""A review's sentences. Each says only what `game.sim.review` found in the position."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.learn.naming import one_of, spelled
from game.play.state import seat_name
from game.referee.match import Match
from game.sim.chances import Chances
from game.sim.position import Position
from game.sim.review import AgainstRules, CouldWait, Judgement, LessRoom, Miscount, safe_counts
from game.sim.variants import Line

_MOST_NAMED = 3


def _any_of(lines: Sequence[Line]) -> str:
    if len(lines) > _MOST_NAMED:
        return _("Any of the %(count)d marked lines") % {"count": len(lines)}
    return one_of(lines)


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
        """A colour's name in the legend, which is also its name in every sentence."""
        is_own = colour == self.own_seat and not self.match.variant.shares_colours
        return _("You") if is_own else self.colour_name(colour)

    def cast(self) -> list[str]:
        """Who was behind each colour that the sentences name."""
        if self.match.variant.shares_colours or self.match.terms.one_device:
            return []
        by_ai, by_person = _("%(name)s was the AI."), _("%(name)s was played by %(player)s.")
        return [
            (by_ai if seat.kind == "ai" else by_person)
            % {"name": self.name(number), "player": seat_name(seat)}
            for number, seat in enumerate(self.match.seats)
            if number != self.own_seat
        ]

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
            seat, _("Now you have a chance to win."), _("Now %(name)s has a chance to win.")
        )

    def never_won(self, seat: int) -> str:
        return self._about(
            seat, _("You never had a chance to win."), _("%(name)s never had a chance to win.")
        )

    def missed_at_the_end(self, best: Sequence[Line]) -> str:
        return _("%(lines)s would have won.") % {"lines": _any_of(best)}

    def chances(self, seat: int, chances: Chances) -> str:
        if not chances.offered:
            return self.never_won(seat)
        count = chances.offered
        own = ngettext(
            "You took %(taken)d of %(count)d chance.",
            "You took %(taken)d of %(count)d chances.",
            count,
        )
        other = ngettext(
            "%(name)s took %(taken)d of %(count)d chance.",
            "%(name)s took %(taken)d of %(count)d chances.",
            count,
        )
        return self._about(seat, own, other, taken=chances.taken, count=count)

    def refuted(self, end: Position) -> str:
        own = _("With best play from both sides, you have to close %(shape)s.")
        other = _("With best play from both sides, %(name)s has to close %(shape)s.")
        return self._about(end.loser or 0, own, other, shape=spelled(end.closed))

    def ending(self) -> str:
        """How the game ended, if no shape was closed."""
        own, other = {
            "resigned": (_("You resigned here."), _("%(name)s resigned here.")),
            "timeout": (_("You ran out of time here."), _("%(name)s ran out of time here.")),
        }.get(self.match.reason or "", (_("You left here."), _("%(name)s left here.")))
        return self._about(self.match.loser or 0, own, other)

    def counts(self, position: Position) -> str:
        counts = sorted(enumerate(safe_counts(position)), key=lambda each: self.pen(each[0]))
        listed = ", ".join(f"{self.label(colour)} {count}" for colour, count in counts)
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

    def _scores(self, mover: int, scores: tuple[int, int]) -> str:
        sides = sorted(
            zip((mover, 1 - mover), scores, strict=True), key=lambda side: self.pen(side[0])
        )
        own, other = _("you %(count)d"), _("%(name)s %(count)d")
        return ", ".join(self._about(seat, own, other, count=count) for seat, count in sides)

    def _why(self, after: Position, judgement: Judgement) -> str:
        *dots, mover = after.moves[-1]
        line, reason = spelled(dots), judgement.reason
        if isinstance(reason, Miscount | LessRoom):
            sentence = (
                _("Safe lines after %(line)s: %(left)s. After %(better)s: %(better_left)s.")
                if isinstance(reason, Miscount)
                else _(
                    "Room is the most lines that a side could still draw safely. "
                    "After %(line)s: %(left)s. After %(better)s: %(better_left)s."
                )
            )
            return sentence % {
                "line": line,
                "left": self._scores(mover, reason.left),
                "better": spelled(reason.better),
                "better_left": self._scores(mover, reason.better_left),
            }
        if isinstance(reason, CouldWait):
            own = _(
                "%(line)s could wait, as it was poison for you. Lines that are safe for both come "
                "first."
            )
            other = _(
                "%(line)s could wait, as it was poison for %(name)s. Lines that are safe for both "
                "come first."
            )
            return self._about(1 - mover, own, other, line=line)
        if isinstance(reason, AgainstRules):
            return _(
                "The course’s three rules find a winning line here, and rule out %(line)s."
            ) % {"line": line}
        own = _("Watch on the board how you can win after %(line)s.")
        other = _("Watch on the board how %(name)s can win after %(line)s.")
        return self._about(1 - mover, own, other, line=line)
