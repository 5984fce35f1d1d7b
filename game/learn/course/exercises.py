"""What each exercise asks, and what it says to an answer."""

from dataclasses import replace
from itertools import combinations
from typing import Literal, get_args

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.learn.course import rules
from game.learn.course.pictures import Picture, ink, pointing_at
from game.learn.course.solutions import room_after, solution
from game.learn.naming import all_of, spelled
from game.sim.advice import left_by, safe_count, safe_lines
from game.sim.exercises import MarkTask, Task, answers, new_poison, set_owner
from game.sim.lines import Line
from game.sim.position import Position
from game.sim.variants import CLASSIC


def how_to_answer(task: Task) -> Literal["mark", "draw", "play"]:
    return "play" if task == "endgame" else "mark" if task in get_args(MarkTask) else "draw"


def question(task: Task, position: Position) -> Picture:
    title, text = {
        "poison": (
            _("Find your poison"),
            _("Mark every line that would close an orange triangle."),
        ),
        "spread": (_("Spread out"), _("Draw a safe line that makes no new poison for you.")),
        "their_safe": (_("Count for Blue"), _("Mark every line that is safe for Blue.")),
        "count": (
            _("Count, then draw"),
            _("Draw the line that leaves you furthest ahead of Blue in safe lines."),
        ),
        "shared": (
            _("Sort the lines"),
            _("Mark every line that is safe for you and also safe for Blue."),
        ),
        "take_shared": (
            _("Which line cannot wait?"),
            _("Draw the line that Blue would like to have too."),
        ),
        "endgame": (
            _("Read it to the end"),
            _(
                "Only one line wins, and counting will not tell you which. Find it, and finish "
                "the game."
            ),
        ),
        "own_set": (
            _("How much room have you?"),
            _("Mark as many lines as you could draw all together, with no orange triangle."),
        ),
        "their_set": (
            _("How much room has Blue?"),
            _("Mark as many lines as Blue could draw all together, with no blue triangle."),
        ),
        "room": (
            _("Keep the most room"),
            _(
                "Counting safe lines is not enough here. Draw the line that leaves you furthest "
                "ahead in room."
            ),
        ),
        "small_board": (
            _("Use rule 1"),
            _("Find the small board, and mark all your safe lines on it."),
        ),
        "rule_two": (
            _("Use rule 2"),
            _(
                "The little boards show your largest allowed sets. Draw the line that is in the "
                "most of them."
            ),
        ),
        "rule_three": (
            _("Use rule 3"),
            _(
                "Rule 2 left a tie between the marked lines. Draw the one that is in the most of "
                "Blue’s sets."
            ),
        ),
        "rules": (
            _("All on your own"),
            _(
                "Find the small board, then your sets, then Blue’s if you need them. Draw the "
                "line that is left."
            ),
        ),
    }[task]
    if how_to_answer(task) == "mark":
        text += " " + _("To mark or unmark a line, join its two dots.")
    if task not in ("rule_two", "rule_three"):
        return Picture(title, text, ink(position))
    tied = rules.working_for(position, None).own.kept if task == "rule_three" else []
    return replace(solution(task, position), title=title, text=text, notes=pointing_at(tied))


def is_right(task: Task, position: Position, lines: list[Line]) -> bool:
    return sorted(lines) in answers(task, position)


def feedback(task: Task, position: Position, lines: list[Line]) -> Picture:
    """`lines` are free, and just one unless the task is to mark several."""
    if is_right(task, position, lines):
        picture = solution(task, position)
        if how_to_answer(task) != "mark":
            picture.lines = ink(position, *lines)
        elif task in ("own_set", "their_set"):
            picture.sets.sort(key=lambda each: each.lines != sorted(lines))
        return replace(picture, title=_("That’s right!"), tone="good")
    if how_to_answer(task) == "mark":
        picture = Picture("", _fault_in_marks(task, position, lines), ink(position))
    else:
        picture = _fault_in_line(task, position, lines[0])
    return replace(picture, title=_("Not quite"), tone="bad")


def _fault_in_marks(task: Task, position: Position, lines: list[Line]) -> str:
    right = answers(task, position)[0]
    if task in ("own_set", "their_set"):
        owned = CLASSIC.lines_in(position.owned[set_owner(task, position)])
        for dots in combinations(range(CLASSIC.dots), 3):
            sides = list(combinations(dots, 2))
            if {*owned, *lines}.issuperset(sides):
                values = {"lines": all_of([each for each in lines if each in sides])}
                text = _("Drawing %(lines)s would close the triangle %(shape)s.")
                return text % {**values, "shape": spelled(dots)}
        text = ngettext(
            "That set is allowed, but there is a larger one, with %(count)d line.",
            "That set is allowed, but there is a larger one, with %(count)d lines.",
            len(right),
        )
        return text % {"count": len(right)}
    wrong = next((line for line in lines if line not in right), None)
    if wrong is None:
        missing = len(right) - len(lines)
        return ngettext(
            "There is %(count)d more line to find.",
            "There are %(count)d more lines to find.",
            missing,
        ) % {"count": missing}
    is_safe = wrong in safe_lines(position, position.turn)
    if task == "poison":
        text = _("%(line)s closes no orange triangle, so it is not poison for you.")
    elif task != "their_safe" and not is_safe:
        text = _("%(line)s is poison for you: it would close an orange triangle.")
    elif task == "small_board":
        text = _("%(line)s is off the small board: it goes to a dot that you do not need.")
    else:
        text = _("%(line)s is poison for Blue: it would close a blue triangle.")
    return text % {"line": spelled(wrong)}


def _fault_in_line(task: Task, position: Position, line: Line) -> Picture:
    picture = Picture("", "", ink(position, line))
    values: dict[str, object] = {"line": spelled(line)}
    if closed := position.play(*line).closed:
        values["shape"] = spelled(closed)
        text = _("%(line)s is poison: it closes your triangle %(shape)s.")
    elif task == "spread":
        count = values["count"] = new_poison(position, line)
        made = position.play(*line).poison[position.turn] & ~position.poison[position.turn]
        picture.notes = pointing_at(CLASSIC.lines_in(made), "bad", _("poison"))
        text = ngettext(
            "%(line)s poisons %(count)d more line for you.",
            "%(line)s poisons %(count)d more lines for you.",
            count,
        )
    elif task == "count":
        values["own"], values["theirs"] = left_by(position, line, safe_count)
        text = _(
            "After %(line)s the safe lines are: you %(own)d, Blue %(theirs)d. You can do better."
        )
    elif task == "take_shared":
        text = _("%(line)s is poison for Blue, so it could have waited.")
    elif task == "room":
        picture = room_after(position, line)
        text = picture.text + " " + _("You can do better.")
    elif task == "endgame":
        text = _("After %(line)s, Blue can force a win.")
    else:
        rule, text = rules.why_not(position, line)
        picture = replace(rules.rule_pictures(position)[rule - 1], lines=picture.lines)
    return replace(picture, text=text % values)
