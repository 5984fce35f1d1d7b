"""The chapters' names, and what each worked example says."""

from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from game.learn.course.pictures import Picture, ink, pointing_at
from game.learn.course.solutions import solution
from game.learn.naming import all_of, spelled
from game.sim.advice import safe_lines
from game.sim.course import Chapter, Step
from game.sim.exercises import answers
from game.sim.position import Position


class Wording(NamedTuple):
    title: Promise | str
    text: Promise | str


CHAPTER_NAMES: dict[Chapter, Wording] = {
    "poison": Wording(_("Poison"), _("Spot the lines that lose, and make fewer of them.")),
    "counting": Wording(_("Counting"), _("Keep more safe lines than the other side.")),
    "both": Wording(_("Safe for both"), _("Take the lines that you both want first.")),
    "endgame": Wording(_("The endgame"), _("Read the last few lines to the end.")),
    "room": Wording(_("Room"), _("Find allowed sets: lines that are safe together.")),
    "rules": Wording(_("The three rules"), _("A way to win every time that you move second.")),
}

_LESSONS = {
    "meet": Wording(
        _("Lines that meet make poison"),
        _(
            "You are orange. Two of your lines meet at a dot, so %(lines)s would close your "
            "triangle and lose. We call such a line poison."
        ),
    ),
    "star": Wording(
        _("Three at one dot are worse"),
        _("Three of your lines meet at one dot, and that poisons three more: %(lines)s."),
    ),
    "spread": Wording(
        _("So spread out"),
        _(
            "Each number shows how much new poison that line would make for you. %(lines)s makes "
            "none."
        ),
    ),
    "safe": Wording(
        _("Whoever runs out loses"),
        _(
            "A free line that is not poison is safe. Each side has its own safe lines. Blue’s are "
            "marked here: %(lines)s."
        ),
    ),
    "count": Wording(
        _("Count before you draw"),
        _(
            "Imagine each line drawn, and count the safe lines left. On the board, 2:1 would mean "
            "two for you and one for Blue. %(lines)s is best."
        ),
    ),
    "sort": Wording(
        _("Sort the free lines"),
        _(
            "Some are safe only for you, and some only for Blue. %(lines)s is safe for both. A "
            "line with no label is poison for both."
        ),
    ),
    "take_shared": Wording(
        _("Your own lines can wait"),
        _(
            "Blue can never take a line that is safe only for you. So take %(lines)s first: that "
            "leaves Blue one line fewer."
        ),
    ),
    "read": Wording(
        _("Play it out in your head"),
        _(
            "Near the end, try each line: “If I go there, where can Blue go?” Follow the numbers. "
            "You draw the odd ones, and Blue’s last line closes a triangle."
        ),
    ),
    "clash": Wording(
        _("Safe lines can clash"),
        _(
            "%(lines)s are each safe for you. But draw both, and you close %(shape)s. So counting "
            "safe lines can promise too much."
        ),
    ),
    "allowed": Wording(
        _("Allowed sets"),
        ngettext_lazy(
            "Lines that you could draw all together, with no triangle, are an allowed set. Your "
            "largest have %(count)d line, so your room is %(count)d. Tap the little boards to "
            "see each.",
            "Lines that you could draw all together, with no triangle, are an allowed set. Your "
            "largest have %(count)d lines, so your room is %(count)d. Tap the little boards to "
            "see each.",
            "count",
        ),
    ),
    "room": Wording(
        _("Keep more room than Blue"),
        _(
            "Room is a better count. On the board, 2:1 would mean room for two lines for you and "
            "one for Blue. %(lines)s leaves you furthest ahead."
        ),
    ),
    "credit": Wording(
        _("Three rules that always win"),
        _(
            "Wrzos-Kaminska published them in 2020. Move second, follow them from your first "
            "line, and nobody can beat you. In any other game they are only advice."
        ),
    ),
    "rule_one": Wording(
        _("Rule 1: the small board"),
        _(
            "Use only the dots that have lines. Add a dot only if you have no safe line among "
            "them. That is the small board. Look only at your safe lines on it."
        ),
    ),
    "rule_two": Wording(
        _("Rule 2: your sets"),
        _(
            "Find your largest allowed sets on the small board. Count how many of them hold each "
            "line, and keep the lines with the most. Here that is %(lines)s."
        ),
    ),
    "rule_three": Wording(
        _("Rule 3: Blue’s sets"),
        _(
            "If rule 2 leaves a tie, count Blue’s largest allowed sets too. Keep the lines that "
            "are in the most of them: here, %(lines)s. Still a tie? Then any will do."
        ),
    ),
}


def worked_example(step: Step, position: Position) -> Picture:
    picture, lines = solution(step.task, position), answers(step.task, position)[0]
    shape: tuple[int, ...] = ()
    if step.lesson == "credit":
        picture = Picture("", "", ink(position))
    if step.lesson == "clash":
        owned = {(a, b) for a, b, pen in picture.lines if pen == 0}
        lines = next(
            [one, other]
            for one, other in combinations(safe_lines(position, position.turn), 2)
            if tuple(sorted({*one} ^ {*other})) in owned
        )
        shape = tuple(sorted({*lines[0], *lines[1]}))
        picture = Picture("", "", picture.lines, notes=pointing_at(lines, "bad"))
    title, text = _LESSONS[step.lesson]
    values = {"lines": all_of(lines), "count": len(lines), "shape": spelled(shape)}
    return replace(picture, title=str(title), text=text % values)
