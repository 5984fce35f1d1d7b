"""The worked answer to each kind of question."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from game.learn.course import rules
from game.learn.course.pictures import (
    Note,
    Picture,
    allowed_sets,
    ink,
    labelled,
    pointing_at,
    sets_title,
)
from game.learn.naming import all_of, spelled
from game.sim.advice import Measure, left_by, safe_count, safe_for_both, safe_lines
from game.sim.allowed import largest_allowed_sets, room
from game.sim.exercises import Task, answers, new_poison, set_owner
from game.sim.lines import Line
from game.sim.position import Position
from game.sim.puzzles import played_out


def solution(task: Task, position: Position) -> Picture:
    lines = answers(task, position)[0]
    safe = safe_lines(position, position.turn)
    values = {"lines": all_of(lines), "count": len(lines)}

    def picture(text: str, notes: list[Note]) -> Picture:
        return Picture(_("The answer"), text % values, ink(position), notes=notes)

    match task:
        case "poison":
            text = _(
                "Poison for you: %(lines)s. Each would close a triangle with two of your lines."
            )
            return picture(text, pointing_at(lines, "bad", _("poison")))
        case "spread":
            text = _("%(lines)s makes no new poison. The numbers show how much each line makes.")
            return picture(
                text, labelled({each: new_poison(position, each) for each in safe}, lines)
            )
        case "their_safe":
            text = _("Safe for Blue: %(lines)s. Every other free line would close a blue triangle.")
            return picture(text, pointing_at(lines))
        case "count":
            values["own"], values["theirs"] = left_by(position, lines[0], safe_count)
            text = _(
                "After %(lines)s the safe lines are: you %(own)d, Blue %(theirs)d. No other line "
                "leaves you further ahead."
            )
            return picture(text, _scores(position, safe_count, lines))
        case "shared":
            return picture(_("Safe for both: %(lines)s."), _sorted_lines(position))
        case "take_shared":
            text = _(
                "%(lines)s is safe for both, so take it before Blue does. Blue can never take "
                "your other safe lines."
            )
            return picture(text, _sorted_lines(position))
        case "endgame":
            return _endgame(position)
        case "own_set" | "their_set":
            pen = int(task == "their_set")
            text = (
                ngettext(
                    "Blue could draw at most %(count)d more line with no triangle. So Blue’s "
                    "room is %(count)d.",
                    "Blue could draw at most %(count)d more lines with no triangle. So Blue’s "
                    "room is %(count)d.",
                    len(lines),
                )
                if pen
                else ngettext(
                    "You could draw at most %(count)d more line with no triangle. So your room "
                    "is %(count)d.",
                    "You could draw at most %(count)d more lines with no triangle. So your room "
                    "is %(count)d.",
                    len(lines),
                )
            )
            sets = allowed_sets(largest_allowed_sets(position, set_owner(task, position)), pen)
            return replace(picture(text, []), sets=sets, sets_title=sets_title(sets))
        case "room":
            return replace(room_after(position, lines[0]), notes=_scores(position, room, lines))
        case "small_board":
            return rules.rule_pictures(position)[0]
        case "rule_two" | "rule_three" | "rules":
            working = rules.working_for(position, None)
            return rules.rule_pictures(position)[2 if len(working.own.kept) > 1 else 1]


def _scores(position: Position, measure: Measure, best: list[Line]) -> list[Note]:
    safe = safe_lines(position, position.turn)
    return labelled(
        {line: "{}:{}".format(*left_by(position, line, measure)) for line in safe}, best
    )


def _sorted_lines(position: Position) -> list[Note]:
    shared = safe_for_both(position)
    labels = dict.fromkeys(
        safe_lines(position, position.turn), pgettext("whom a line is safe for", "you")
    )
    labels |= dict.fromkeys(
        safe_lines(position, 1 - position.turn), pgettext("whom a line is safe for", "Blue")
    )
    return labelled(
        labels | dict.fromkeys(shared, pgettext("whom a line is safe for", "both")), shared
    )


def _endgame(position: Position) -> Picture:
    end = played_out(position)[-1]
    rest = [(a, b) for a, b, _colour in end.moves[position.ply :]]
    text = _(
        "Follow the numbers: you draw the odd ones. Blue runs out, and has to close %(shape)s."
    )
    notes = labelled({line: number for number, line in enumerate(rest, 1)}, rest[:1])
    return Picture(
        _("The answer"), text % {"shape": spelled(end.closed)}, ink(position), notes=notes
    )


def room_after(position: Position, line: Line) -> Picture:
    """A largest allowed set of each side, once the mover has drawn this safe line."""
    after = position.play(*line)
    own, theirs = left_by(position, line, room)
    text = _("After %(line)s you have room for %(own)d, and Blue has room for %(theirs)d.")
    sets = [
        each
        for pen, colour in enumerate((position.turn, 1 - position.turn))
        for each in allowed_sets(largest_allowed_sets(after, colour)[:1], pen)
    ]
    return Picture(
        _("The answer"),
        text % {"line": spelled(line), "own": own, "theirs": theirs},
        ink(position, line),
        sets=sets,
        sets_title=_("Each side’s room after %(line)s") % {"line": spelled(line)},
    )
