"""A review's sentences. Each says only what `game.sim.review` found in the position."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.learn.naming import one_of, spelled
from game.play.seat_names import spoken_name
from game.referee.match import AI_SEAT, Match
from game.sim.chances import Chances
from game.sim.lines import Line
from game.sim.position import Position
from game.sim.review import (
    AgainstRules,
    CouldWait,
    Judgement,
    LessRoom,
    Miscount,
    safe_counts,
    winner,
)
from game.sim.shapes import PATH, STAR

_MOST_NAMED = 3


def would_have_won(lines: Sequence[Line]) -> str:
    if (count := len(lines)) <= _MOST_NAMED:
        return _("%(lines)s would have won.") % {"lines": one_of(lines)}
    return ngettext(
        "The %(count)d marked line would have won.",
        "Any of the %(count)d marked lines would have won.",
        count,
    ) % {"count": count}


def _would_have_drawn(lines: Sequence[Line]) -> str:
    if (count := len(lines)) <= _MOST_NAMED:
        return _("%(lines)s would have kept the draw.") % {"lines": one_of(lines)}
    return ngettext(
        "The %(count)d marked line would have kept the draw.",
        "Any of the %(count)d marked lines would have kept the draw.",
        count,
    ) % {"count": count}


def _kept_the_draw(count: int) -> str:
    if count == 1:
        return _("No line won here, and only this one kept the draw.")
    return ngettext(
        "No line won here. This was the %(count)d line that kept the draw.",
        "No line won here. This was one of %(count)d lines that kept the draw.",
        count,
    ) % {"count": count}


def _is_named_by_dots(end: Position) -> bool:
    """A path or a star is not closed, and its dots alone do not say where its lines are."""
    return end.variant.shape not in (PATH, STAR)


def _would_have_held_out(lines: Sequence[Line]) -> str:
    if (count := len(lines)) <= _MOST_NAMED:
        text = _("No line won here. %(lines)s would have held out longer.")
        return text % {"lines": one_of(lines)}
    return ngettext(
        "No line won here. The %(count)d marked line would have held out longer.",
        "No line won here. Any of the %(count)d marked lines would have held out longer.",
        count,
    ) % {"count": count}


class Commentator(NamedTuple):
    """Speaks to one reader: "you" is the seat that they held, if they held exactly one."""

    match: Match
    own_seat: int | None

    def pen(self, colour: int) -> int:
        return self.match.pen_of(colour, self.own_seat)

    def colour_name(self, colour: int) -> str:
        return (_("Orange"), _("Blue"), _("Green"))[self.pen(colour)]

    def name(self, seat: int) -> str:
        if not self.match.variant.shares_colours:
            return self.colour_name(seat)
        if self.match.terms.one_device:
            return _("Player %(number)d") % {"number": self.match.place_of(seat, None) + 1}
        return spoken_name(self.match.seats[seat])

    def side(self, seat: int) -> int:
        """0 if the seat's bars stand up in the timeline, and 1 if they hang down."""
        has_pens = not self.match.variant.shares_colours
        return self.pen(seat) if has_pens else self.match.place_of(seat, self.own_seat)

    def legend(self) -> list[str]:
        """By pen or, with only one, by side."""
        variant = self.match.variant
        if variant.colours > 1:
            own = None if variant.shares_colours else self.own_seat
            colours = sorted(range(variant.colours), key=self.pen)
            return [_("You") if each == own else self.colour_name(each) for each in colours]
        seats = sorted(range(variant.seats), key=self.side)
        return [_("You") if seat == self.own_seat else self.name(seat) for seat in seats]

    def cast(self) -> list[str]:
        """Who was behind each colour that the sentences name."""
        if self.match.variant.shares_colours or self.match.terms.one_device:
            return []
        by_ai, by_person = _("%(name)s was the AI."), _("%(name)s was played by %(player)s.")
        return [
            (by_ai if seat == AI_SEAT else by_person)
            % {"name": self.name(number), "player": spoken_name(seat)}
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

    def standing(self, seat: int | None) -> str:
        if seat is None:
            return _("With perfect play it is a draw.")
        return self._about(seat, _("You are winning."), _("%(name)s is winning."))

    def opening(self, seat: int | None) -> str:
        if seat is None:
            return self.standing(None)
        if seat == 0:
            own = _("With perfect play you win, because you move first.")
            return self._about(seat, own, _("With perfect play %(name)s wins, by moving first."))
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
        if not end.closed:
            return _("With best play from both sides, the board fills up and nobody wins.")
        if end.variant.goal == "make":
            own = _("With best play from both sides, you complete the shape first.")
            other = _("With best play from both sides, %(name)s completes the shape first.")
        elif _is_named_by_dots(end):
            own = _("With best play from both sides, you have to close %(shape)s.")
            other = _("With best play from both sides, %(name)s has to close %(shape)s.")
        else:
            own = _("With best play from both sides, you have to complete the shape.")
            other = _("With best play from both sides, %(name)s has to complete the shape.")
        return self._about(end.variant.seat_at(end.ply - 1), own, other, shape=spelled(end.closed))

    def ending(self) -> str:
        """How the game ended, if no shape was closed."""
        own, other = {
            "resigned": (_("You resigned here."), _("%(name)s resigned here.")),
            "timeout": (_("You ran out of time here."), _("%(name)s ran out of time here.")),
        }.get(self.match.reason or "", (_("You left here."), _("%(name)s left here.")))
        return self._about(self.match.loser or 0, own, other)

    def unjudged(self, position: Position) -> str:
        """What can be said of a position on a board that is not solved."""
        if position.variant.goal == "make":
            return _("These positions are not solved, so the lines get no verdict.")
        counts = safe_counts(position)
        seat = None if self.match.variant.shares_colours else self.own_seat
        if seat is not None and len(counts) == 2:
            figures = {"own": counts[seat], "name": self.name(1 - seat), "other": counts[1 - seat]}
            return _("Safe lines: You %(own)d, %(name)s %(other)d.") % figures
        if seat is not None:
            sentence = _("Safe lines: You %(orange)d, Blue %(blue)d, Green %(green)d.")
        elif len(counts) == 2:
            sentence = _("Safe lines: Orange %(orange)d, Blue %(blue)d.")
        else:
            sentence = _("Safe lines: Orange %(orange)d, Blue %(blue)d, Green %(green)d.")
        by_pen = (counts[each] for each in sorted(range(len(counts)), key=self.pen))
        return sentence % dict(zip(("orange", "blue", "green"), by_pen, strict=False))

    def closing(self, before: Position, after: Position) -> str:
        """Of the line that ended the game."""
        safe = len({move[:2] for move in before.safe_moves()})
        if not after.closed:
            sentence = _("The board is full, and nobody completed the shape.")
        elif after.variant.goal == "make":
            sentence = _("%(line)s completed the shape, and won.")
        elif not safe and _is_named_by_dots(after):
            sentence = _("No safe line was left, so this one had to close %(shape)s.")
        elif not safe:
            sentence = _("No safe line was left, so this one had to complete the shape.")
        elif not _is_named_by_dots(after):
            sentence = ngettext(
                "%(line)s completed the shape, with %(count)d safe line still free.",
                "%(line)s completed the shape, with %(count)d safe lines still free.",
                safe,
            )
        else:
            sentence = ngettext(
                "%(line)s closed %(shape)s, with %(count)d safe line still free.",
                "%(line)s closed %(shape)s, with %(count)d safe lines still free.",
                safe,
            )
        line = spelled(after.moves[-1][:2])
        return sentence % {"line": line, "shape": spelled(after.closed), "count": safe}

    def verdict(self, before: Position, after: Position, judgement: Judgement) -> list[str]:
        if judgement.effect in ("threw", "slipped"):
            why = self.closing(before, after) if after.closed else self._why(after, judgement)
            better = would_have_won if judgement.effect == "threw" else _would_have_drawn
            return [better(judgement.best), why]
        if after.is_over:
            return [self.closing(before, after)]
        if judgement.effect == "held":
            return [_kept_the_draw(len(judgement.best))]
        if judgement.effect == "hastened":
            return [_would_have_held_out(judgement.best)]
        if judgement.effect == "resisted":
            return [_("No line won here, and none held out longer than this one.")]
        if (count := len(judgement.best)) == 1:
            return [_("It was the only line that won.")]
        text = ngettext(
            "It was the %(count)d line that won.", "It was one of %(count)d lines that won.", count
        )
        return [text % {"count": count}]

    def _comparison(self, line: str, mover: int, reason: Miscount | LessRoom) -> str:
        if isinstance(reason, Miscount):
            own = _(
                "Safe lines after %(line)s: you %(first)d, %(name)s %(second)d. "
                "After %(better)s: you %(better_first)d, %(name)s %(better_second)d."
            )
            other = _(
                "Safe lines after %(line)s: Orange %(first)d, Blue %(second)d. "
                "After %(better)s: Orange %(better_first)d, Blue %(better_second)d."
            )
        else:
            own = _(
                "Room after %(line)s: you %(first)d, %(name)s %(second)d. "
                "After %(better)s: you %(better_first)d, %(name)s %(better_second)d."
            )
            other = _(
                "Room after %(line)s: Orange %(first)d, Blue %(second)d. "
                "After %(better)s: Orange %(better_first)d, Blue %(better_second)d."
            )
        # A reason gives the mover's count first.
        first = int(mover != (self.own_seat or 0))
        return (other if self.own_seat is None else own) % {
            "line": line,
            "name": self.name(1 - (self.own_seat or 0)),
            "first": reason.left[first],
            "second": reason.left[1 - first],
            "better": spelled(reason.better),
            "better_first": reason.better_left[first],
            "better_second": reason.better_left[1 - first],
        }

    def _why(self, after: Position, judgement: Judgement) -> str:
        mover = after.variant.seat_at(after.ply - 1)
        line, reason = spelled(after.moves[-1][:2]), judgement.reason
        if isinstance(reason, Miscount | LessRoom):
            return self._comparison(line, mover, reason)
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
        if winner(after) is None:
            return _("Watch on the board how it ends in a draw after %(line)s.") % {"line": line}
        own = _("Watch on the board how you can win after %(line)s.")
        other = _("Watch on the board how %(name)s can win after %(line)s.")
        return self._about(1 - mover, own, other, line=line)
