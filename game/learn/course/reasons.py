"""A review's reason for a thrown win, in the course's pictures."""

from dataclasses import replace

from django.utils.translation import gettext as _

from game.learn.course import rules
from game.learn.course.pictures import Picture
from game.learn.course.solutions import room_after, solution
from game.learn.naming import spelled
from game.sim.course import Chapter
from game.sim.lines import Line
from game.sim.position import Position
from game.sim.review import AgainstRules, CouldWait, LessRoom, Miscount, Reason

CHAPTER_OF: dict[type[Reason], Chapter] = {
    Miscount: "counting",
    CouldWait: "both",
    LessRoom: "room",
    AgainstRules: "rules",
}


def reason_pictures(before: Position, line: Line, reason: Reason) -> list[Picture]:
    """For the player who drew the line."""
    match reason:
        case Miscount():
            return [replace(solution("count", before), title=_("Count before you draw"))]
        case CouldWait():
            return [replace(solution("take_shared", before), title=_("Your own lines can wait"))]
        case LessRoom(better=better):
            drew, instead = _("You drew %(line)s"), _("If you had drawn %(line)s")
            own, best = (
                replace(room_after(before, each), title=title % {"line": spelled(each)})
                for each, title in ((line, drew), (better, instead))
            )
            meaning = _("Room is the most lines that a side could still draw safely.")
            return [replace(own, text=f"{own.text} {meaning}"), best]
        case AgainstRules():
            return rules.rule_pictures(before, line)
