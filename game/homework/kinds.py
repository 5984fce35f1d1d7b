"""The kinds of task: how each is asked for, what it is called and where it is done."""

import unicodedata
from datetime import UTC, date, datetime, time, timedelta
from typing import Annotated, Literal, NamedTuple

import regex
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import BaseModel, Field

from game.common.refusal import Refusal
from game.common.shapes import BoardId
from game.learn.course.lessons import CHAPTER_NAMES
from game.learn.explore.picker import full_id
from game.models import Task
from game.models.homework import MAX_QUESTION_LENGTH
from game.play.views.variants import describe
from game.sim.course import Chapter, exercise_numbers
from game.sim.opponents import Level
from game.sim.puzzles import Grade
from game.sim.variants import BOARDS, CLASSIC, board

KindName = Literal["chapter", "puzzles", "win", "board", "question"]

LASTING_KINDS = ("chapter", "board")
"""Work on these counts even if it was done before they were set."""
MOST_PUZZLES = 50
DIFFICULTIES = ("easy", "medium", "hard")
"""Of puzzles and of the AI. A harder one counts for a task that asks for an easier one."""

_UNSTORABLE = regex.compile(r"[[\p{Cc}\p{Cs}]--\s]", regex.VERSION1)


class TaskRequest(BaseModel):
    kind: KindName
    chapter: Chapter | None = Field(default=None, description="For `chapter`.")
    count: Annotated[int, Field(strict=True, ge=1, le=MOST_PUZZLES)] = 5
    grade: Grade = Field(default="easy", description="For `puzzles`, with `count`.")
    level: Level = Field(default="medium", description="For `win`.")
    board: BoardId = Field(default="7-avoid-triangle", description="For `board`.")
    question: str = Field(default="", description="For `question`.")
    key: str = Field(
        default="",
        max_length=40,
        pattern=r"^[ -~]*$",
        description="A repeat gets the task already set.",
    )


class DueDate(BaseModel):
    due: date = Field(ge=date(2020, 1, 1), le=date(2099, 12, 31))
    utc_offset: int = Field(
        0, strict=True, ge=-720, le=840, description="The school's, in minutes ahead of UTC."
    )

    @property
    def late_at(self) -> datetime:
        midnight = datetime.combine(self.due, time(), UTC)
        return midnight + timedelta(days=1, minutes=-self.utc_offset)


def clean_writing(typed: str, most: int) -> str:
    """Keeps line breaks, as one character each whatever the device sent."""
    lines = (" ".join(line.split()) for line in _UNSTORABLE.sub("", typed).splitlines())
    text = unicodedata.normalize("NFC", "\n".join(filter(None, lines)))
    if not text:
        raise Refusal("bad_request", _("Write something first."))
    if len(text) > most:
        message = ngettext(
            "That is too long. Use at most %(most)d character.",
            "That is too long. Use at most %(most)d characters.",
            most,
        )
        raise Refusal("bad_request", message % {"most": most})
    return text


def subject_and_goal(asked: TaskRequest) -> tuple[str, int]:
    match asked.kind:
        case "chapter":
            if asked.chapter is None:
                raise Refusal("bad_request", _("Choose a chapter."))
            return asked.chapter, len(exercise_numbers(asked.chapter))
        case "puzzles":
            return asked.grade, asked.count
        case "win":
            return asked.level, 1
        case "board":
            # A game played to its end, and a guess.
            return asked.board, 2
        case "question":
            return clean_writing(asked.question, MAX_QUESTION_LENGTH), 1


class About(NamedTuple):
    title: str
    rule: str
    """What a pupil must know for their work to count."""
    diagram: str
    elsewhere: str = ""
    """The page on which it is done, unless that is the task's own."""


def about(task: Task) -> About:
    match task.kind:
        case "chapter":
            name = next(each for key, each in CHAPTER_NAMES.items() if key == task.subject)
            return About(
                _("Chapter: %(name)s") % {"name": name.title},
                "",
                "AC0 AE0 CEp BD1",
                reverse("chapter", args=[task.subject]),
            )
        case "puzzles":
            return About(
                _puzzles_title(task.subject, task.goal),
                _("A puzzle does not count if you press “Show the line”."),
                "AB0 CD0 EF1 BC1 ADg!",
                f"{reverse('puzzles')}?grade={task.subject}",
            )
        case "win":
            title = {
                "easy": _("Beat the easy AI"),
                "medium": _("Beat the medium AI"),
                "hard": _("Beat the hard AI"),
            }[task.subject]
            rule = _("Try as often as you like. A game with a hint or an undo does not count.")
            return About(title, rule, "AB0 CD0 EF0 BD1! DF1! BF1!")
        case "board":
            chosen = BOARDS[task.subject]
            return About(
                _("Play and guess: %(board)s") % {"board": describe(chosen).name},
                "",
                describe(board(CLASSIC.dots, "make", chosen.shape.id)).picture,
                reverse("explore-board", args=[full_id(chosen)]),
            )
    rule = _("Answer in a few sentences. Your teachers may show it to the class without your name.")
    return About(task.subject, rule, "AB0 AC1 AD0 AE1 AF0")


def _puzzles_title(grade: str, count: int) -> str:
    return {
        "easy": ngettext("Solve %(count)d easy puzzle", "Solve %(count)d easy puzzles", count),
        "medium": ngettext(
            "Solve %(count)d medium puzzle", "Solve %(count)d medium puzzles", count
        ),
        "hard": ngettext("Solve %(count)d hard puzzle", "Solve %(count)d hard puzzles", count),
    }[grade] % {"count": count}
