"""The course's steps, and the coach."""

import re
from typing import Annotated, Any, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from game.common.refusal import Refusal
from game.learn.course import exercises, lessons, rules
from game.learn.course.pictures import Picture
from game.learn.course.solutions import solution
from game.learn.guard import AskFirst, Guard, reveal, spend_analysis
from game.learn.positions import Snapshot, position_from_text, snapshot
from game.learn.queries.finale import (
    WINS_NEEDED,
    finale_games,
    finale_wins,
    unfinished_finale_games,
)
from game.play.actions.store import system_random
from game.players.actor import current_player_id
from game.referee.match import ID_PATTERN
from game.sim.course import CHAPTERS, Chapter, Step, chapter_positions
from game.sim.lines import Line
from game.sim.notation import letters
from game.sim.opponents import trapping_candidates
from game.sim.position import Position
from game.sim.review import positions_of, winner
from game.sim.variants import CLASSIC

router = Router()

GameId = Annotated[str, Field(pattern=f"^{ID_PATTERN}$")]


class StepAnswer(BaseModel):
    answer_by: Literal["mark", "draw", "play"] | None
    position: Snapshot
    picture: Picture
    solution: Picture


class Checked(BaseModel):
    right: bool
    picture: Picture


class RulesAnswer(BaseModel):
    pictures: list[Picture]


class Coaching(RulesAnswer):
    verdict: Picture | None
    wins: bool
    position: Snapshot


class Finale(BaseModel):
    wins: int
    needed: int
    counts: bool
    at_stake: bool


def open_step(chapter: Chapter, number: int) -> tuple[Step, Position]:
    """A step is the same for everyone, so it is never help and fair play never withholds it."""
    steps = CHAPTERS[chapter]
    if not 1 <= number <= len(steps):
        message = _("This chapter’s steps are numbered from 1 to %(most)d.")
        raise Refusal("bad_request", message % {"most": len(steps)})
    return steps[number - 1], chapter_positions(chapter)[number - 1]


def read_answer(step: Step, position: Position, text: str) -> list[Line]:
    free = {letters(line): line for line in CLASSIC.lines_in(position.free)}
    names = {"".join(sorted(name)) for name in re.findall(r"\w+", text.upper())}
    if not names <= free.keys():
        raise Refusal("bad_request", _("Answer with lines that are still free, like AB CD."))
    if len(names) != 1 and exercises.how_to_answer(step.task) != "mark":
        raise Refusal("bad_request", _("This step takes exactly one line."))
    return sorted(free[name] for name in names)


@router.get("/course/step", response=StepAnswer)
def read_step(request: HttpRequest, chapter: Chapter, number: int) -> dict[str, Any]:
    """A worked example, whose `answer_by` is null, or an exercise."""
    spend_analysis(request)
    step, position = open_step(chapter, number)
    if step.lesson:
        answer_by, picture = None, lessons.worked_example(step, position)
    else:
        answer_by = exercises.how_to_answer(step.task)
        picture = exercises.question(step.task, position)
    return {
        "answer_by": answer_by,
        "position": snapshot(position),
        "picture": picture,
        "solution": solution(step.task, position),
    }


@router.get("/course/check", response=Checked)
def check_step(
    request: HttpRequest, chapter: Chapter, number: int, lines: str = ""
) -> dict[str, Any]:
    """Whether `lines`, such as `AB CD`, answer a step, and why. It stores nothing."""
    spend_analysis(request)
    step, position = open_step(chapter, number)
    given = read_answer(step, position, lines)
    return {
        "right": exercises.is_right(step.task, position, given),
        "picture": exercises.feedback(step.task, position, given),
    }


@router.get("/course/rules", response=RulesAnswer)
def work_rules(request: HttpRequest, moves: str, ask_first: AskFirst = False) -> dict[str, Any]:
    """A picture of each of the three rules, for the player to move; none without a safe line."""
    spend_analysis(request)
    position = position_from_text(CLASSIC, moves)
    reveal(request, position, ask_first=ask_first)
    return {"pictures": rules.rule_pictures(position) if position.safe_moves() else []}


def _after_reply(tried: Position, guard: Guard) -> Position:
    """After one of `hard`'s lines: if it can be, one that keeps clear of the reader's own games."""
    replies = [tried.play(*move) for move in trapping_candidates(tried)]
    return system_random.choice([each for each in replies if not guard.refusal(each)] or replies)


@router.get("/course/coach", response=Coaching)
def coach(request: HttpRequest, moves: str = "", ask_first: AskFirst = False) -> dict[str, Any]:
    """The verdict on the second player's last line, and the position after `hard`'s reply.

    `moves` is empty, or ends with that line.
    """
    spend_analysis(request)
    tried = position_from_text(CLASSIC, moves)
    if tried.turn == 1:
        raise Refusal("bad_request", _("End with a line of the second player’s."))
    guard = Guard(current_player_id(request), CLASSIC, ask_first=ask_first)
    after = tried if tried.is_over else _after_reply(tried, guard)
    answer: dict[str, Any] = {
        "verdict": None,
        "pictures": [],
        "wins": True,
        "position": snapshot(after),
    }
    if not tried.moves:
        return answer
    before, line = positions_of(tried)[-2], tried.moves[-1][:2]
    guard.reveal(before, tried, after)
    return {
        **answer,
        "verdict": rules.coach_verdict(before, line),
        "pictures": rules.rule_pictures(before, line) if before.safe_moves() else [],
        "wins": winner(tried) == 1,
    }


@router.get("/course/finale", response=Finale)
def finale(request: HttpRequest, game: GameId | None = None) -> dict[str, Any]:
    """The asker's wins so far, whether `game` is one of them, and whether it may yet be."""
    spend_analysis(request)
    player = current_player_id(request)
    wins, counts, at_stake = finale_wins(player), False, False
    if player and game:
        counts = finale_games(player).filter(pk=game, loser=0).exists()
        at_stake = wins < WINS_NEEDED and unfinished_finale_games(player).filter(pk=game).exists()
    return {"wins": wins, "needed": WINS_NEEDED, "counts": counts, "at_stake": at_stake}
