"""The three rules worked through in pictures, and the coach's verdict on a line."""

from dataclasses import replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.learn.course.pictures import Picture, allowed_sets, ink, labelled, pointing_at, sets_title
from game.learn.naming import all_of, one_of, spelled
from game.sim.exercises import winning_lines
from game.sim.lines import Line
from game.sim.position import Position
from game.sim.three_rules import Working, rule_lines, workings

_MOST_NAMED = 3


def _small_board(position: Position, working: Working) -> Picture:
    count = len(working.safe)
    text = ngettext(
        "The small board is shaded. You have %(count)d safe line on it.",
        "The small board is shaded. You have %(count)d safe lines on it.",
        count,
    ) % {"count": count}
    if len(workings(position)) > 1:
        text += " " + _("It had to grow, and any unused dot will do for that.")
    notes = pointing_at(working.safe)
    return Picture(_("Rule 1: the small board"), text, ink(position), "", notes, working.dots)


def _filtered(position: Position, working: Working, pen: int) -> Picture:
    """Rule 2 by the reader's sets or, for Blue's pen, rule 3."""
    rule = working.theirs if pen else working.own
    most, sets = max(rule.counts.values()), allowed_sets(rule.sets, pen)
    if len(rule.counts) == 1:
        text = _("Only %(lines)s is left, so there is nothing to choose.")
    elif len(rule.kept) == len(rule.counts):
        text = _(
            "Each number says how many of the sets hold that line. It is a tie: keep them all."
        )
    elif len(rule.kept) > _MOST_NAMED:
        text = _(
            "Each number says how many of the sets hold that line. The most is %(most)d: keep "
            "the marked lines."
        )
    else:
        text = _(
            "Each number says how many of the sets hold that line. The most is %(most)d: keep "
            "%(lines)s."
        )
    return Picture(
        _("Rule 3: Blue’s sets") if pen else _("Rule 2: your sets"),
        text % {"most": most, "lines": all_of(rule.kept)},
        ink(position),
        notes=labelled(rule.counts, rule.kept),
        dots=working.dots,
        sets=sets,
        sets_title=sets_title(sets),
    )


def working_for(position: Position, line: Line | None) -> Working:
    """Of tied small boards, the one on which the line gets furthest."""
    return max(workings(position), key=lambda each: (line in each.lines, line in each.safe))


def rule_pictures(position: Position, line: Line | None = None) -> list[Picture]:
    """One for each rule. The mover must have a safe line."""
    working = working_for(position, line)
    return [_small_board(position, working), *(_filtered(position, working, pen) for pen in (0, 1))]


def why_not(position: Position, line: Line) -> tuple[int, str]:
    """The rule that drops a line which the rules do not choose, and why."""
    working, name = working_for(position, line), {"line": spelled(line)}
    if (*line, position.turn) not in position.safe_moves():
        return 1, _("Rule 1 drops %(line)s: it is poison.") % name
    if line not in working.safe:
        return 1, _("Rule 1 drops %(line)s: it is off the small board.") % name
    if line not in working.own.kept:
        number, rule = 2, working.own
        text = _(
            "Rule 2 drops %(line)s: it is in %(count)d of your sets, and %(best)s is in %(most)d."
        )
    else:
        number, rule = 3, working.theirs
        text = _(
            "Rule 3 drops %(line)s: it is in %(count)d of Blue’s sets, and %(best)s is in %(most)d."
        )
    best = working.lines[0]
    values = {"count": rule.counts[line], "best": spelled(best), "most": rule.counts[best]}
    return number, text % {**name, **values}


def _why(position: Position, line: Line) -> tuple[int, str]:
    """The last rule that narrows the choice down to a line which the rules do choose."""
    working = working_for(position, line)
    values = {"line": spelled(line), "own": working.own.counts[line]}
    if len(working.lines) < len(working.own.kept):
        text = _(
            "Rule 2 left a tie. Rule 3 keeps %(line)s: it is in %(count)d of Blue’s sets, the most."
        )
        return 3, text % {**values, "count": working.theirs.counts[line]}
    if len(working.own.kept) < len(working.safe):
        return 2, _("Rule 2 keeps %(line)s: it is in %(own)d of your sets, the most.") % values
    if len(working.safe) > 1:
        return 2, _("All your safe lines on the small board tie, so any of them will do.")
    return 1, _("Rule 1 settles it: %(line)s is your only safe line on the small board.") % values


def coach_verdict(position: Position, line: Line) -> Picture:
    """What the rules make of the mover's line, on the picture of the rule that decides."""
    if not position.safe_moves():
        text = _("You had no safe line left, so the rules had nothing to choose from.")
        return Picture(_("Only poison was left"), text, ink(position, line), "bad")
    is_by_rules, winning = line in rule_lines(position), winning_lines(position)
    rule, why = (_why if is_by_rules else why_not)(position, line)
    if line in winning:
        outcome = (
            ""
            if is_by_rules
            else _("Your line still wins, but the rules may not find the way from here.")
        )
    elif not winning:
        outcome = _("Blue can already force a win. Take a line back to find where it slipped.")
    elif is_by_rules:
        outcome = _("But it loses: the rules are only sure if you follow them from the start.")
    else:
        outcome = _("Now Blue can force a win.")
    chosen = working_for(position, line).lines
    if is_by_rules:
        title = _("The rules agree")
    elif len(chosen) < _MOST_NAMED:
        title = _("The rules choose %(lines)s") % {"lines": one_of(chosen)}
    else:
        title = _("The rules choose another line")
    picture = rule_pictures(position, line)[rule - 1]
    return replace(
        picture,
        notes=[replace(note, tone="good" if note.line in chosen else "") for note in picture.notes],
        title=title,
        text=f"{why} {outcome}".strip(),
        lines=ink(position, line),
        tone="bad" if line not in winning else "good" if is_by_rules else "",
    )
