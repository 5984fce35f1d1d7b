"""Reading and storing the asker's progress."""

from datetime import date
from typing import Annotated, Literal

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field, StrictBool

from game import limits
from game.common.refusal import Refusal
from game.common.shapes import BoardId
from game.learn import trails
from game.learn.actions.progress import (
    add_totals,
    pass_run_puzzle,
    record_attempt,
    record_missed_win,
    record_run_trail,
)
from game.learn.api.course import open_step, read_answer
from game.learn.api.study import MAX_PUZZLE_NUMBER
from game.learn.course.exercises import is_right
from game.learn.days import FIRST_DAY, asked_day, is_on_time, is_open, today
from game.learn.explore.findings import Guess, record_guess
from game.learn.guard import spend_analysis
from game.learn.positions import MAX_GAME_TEXT, is_won_from, position_from_text
from game.learn.queries.chances import chances_of
from game.learn.queries.daily import Calendar, calendar_of
from game.learn.queries.missed_wins import missed_wins_in
from game.learn.queries.progress import Progress, progress_of
from game.models import Attempt, Player, PuzzleTotals
from game.play.queries.games import load_match
from game.players.actions.guard import on_behalf_of
from game.players.actor import acting_player, current_player, current_player_id
from game.sim.course import Chapter
from game.sim.position import Position
from game.sim.puzzles import Grade, daily_puzzle, run_puzzle
from game.sim.variants import CLASSIC, variant_named

router = Router()

Day = date
Number = Annotated[int, Field(strict=True, ge=1, le=MAX_PUZZLE_NUMBER)]
Count = Annotated[int, Field(strict=True, ge=0, le=MAX_PUZZLE_NUMBER)]


class Save(BaseModel):
    account: int | None = Field(
        None, description="Refuses the save unless this account is logged in, or with 0 none is."
    )
    pupil: int | None = Field(None, description="The same for the pupil who sits at the browser.")


class Tried(Save):
    trail: str = Field(
        "",
        pattern=trails.PATTERN,
        description="An `x` for each wrong line and an `h` for help, with `/` between turns.",
    )
    solution: str = Field("", max_length=MAX_GAME_TEXT, description="The whole game, once won.")


class DailyTried(Tried):
    date: Day
    played_on: Day | None = Field(
        None, description="The player's own date when they opened it. No other counts for the run."
    )


class RunTried(Tried):
    grade: Grade
    number: Number
    skip: StrictBool = Field(True, description="Whether to move on if there is no solution.")


class MissedTried(Tried):
    key: str = Field(max_length=20)


class CourseSolved(Save):
    chapter: Chapter | Literal["coach"]
    number: Number = 1
    solution: str = Field(max_length=MAX_GAME_TEXT, description="The lines, or the whole game.")


class BrowserProgress(BaseModel):
    """What a browser kept before the server did."""

    easy: Number = 1
    medium: Number = 1
    hard: Number = 1
    solved: Count = 0
    clean: Count = 0
    days: Count = 0
    in_a_row: Count = 0
    solved_on: Day | None = None
    tried_on: Day | None = None
    trail: str = Field("", pattern=trails.PATTERN)


class BoardGuessed(Save):
    board: BoardId
    guess: Guess


class StoredGuess(BaseModel):
    guess: Guess = Field(description="The asker's first guess, which later ones do not replace.")


def learner(request: HttpRequest, save: Save) -> Player:
    # A save may wait in a browser while the next person sits down at it.
    account, sitter = request.user.pk or 0, current_player(request)
    pupil = sitter.pk if sitter and sitter.is_pupil else 0
    if save.account not in (None, account) or save.pupil not in (None, pupil):
        raise Refusal("not_allowed", _("Someone else is logged in now. Reload the page."))
    player = acting_player(request)
    limits.PROGRESS_PER_PLAYER.spend(player.pk)
    return player


def _require_won(start: Position, seat: int, solution: str) -> None:
    if not is_won_from(start, seat, position_from_text(CLASSIC, solution)):
        raise Refusal("bad_request", _("Those moves do not win from this position."))


def _is_solved(start: Position, tried: Tried) -> bool:
    if tried.solution:
        _require_won(start, start.turn, tried.solution)
    return bool(tried.solution)


@router.get("/progress", response=Progress)
def read_progress(request: HttpRequest, date: Day | None = None) -> Progress:
    """`daily` is as of that date, or else of today in UTC."""
    spend_analysis(request)
    return progress_of(current_player_id(request), asked_day(date))


@router.get("/progress/calendar", response=Calendar)
def read_calendar(request: HttpRequest, date: Day | None = None) -> Calendar:
    """The asker's days, and how others did with that date's puzzle."""
    spend_analysis(request)
    return calendar_of(current_player_id(request), asked_day(date))


@router.post("/progress/daily", response=Progress)
def try_daily(request: HttpRequest, body: DailyTried) -> Progress:
    """Records a try. The first solution stands, and the answer's `daily` is as of `date`.

    It adds to the run if `played_on` is `date` and at most 30 days ago. Without `played_on`, any
    `date` from yesterday in UTC does.
    """
    day = asked_day(body.date)
    if day < FIRST_DAY:
        raise Refusal("bad_request", _("The archive does not go back that far."))
    is_solved = _is_solved(daily_puzzle(day).position, body)
    timing = Attempt.Timing.OWN_DAY if is_on_time(day, body.played_on) else Attempt.Timing.LATER
    player = learner(request, body)
    with on_behalf_of(player):
        record_attempt(player, "daily", day.isoformat(), body.trail, is_solved, timing)
    return progress_of(player.pk, day)


@router.post("/progress/run", response=Progress)
def try_run(request: HttpRequest, body: RunTried) -> Progress:
    """Moves the run past that puzzle. With no solution it is a skip, or only records the trail."""
    is_solved = _is_solved(run_puzzle(body.grade, body.number).position, body)
    player = learner(request, body)
    with on_behalf_of(player):
        if is_solved or body.skip:
            pass_run_puzzle(player, body.grade, body.number, body.trail, is_solved)
        else:
            record_run_trail(player, body.grade, body.number, body.trail)
    return progress_of(player.pk, today())


@router.post("/progress/missed", response=Progress)
def try_missed_win(request: HttpRequest, body: MissedTried) -> Progress:
    """Anything but a solution with a clean trail sends the puzzle to the back of the queue."""
    player = learner(request, body)
    match = load_match(body.key.partition("/")[0])
    seat = match.require_seats(player.pk)[0]
    chances = chances_of(match, seat) if match.variant is CLASSIC else None
    missed = {each.key: each for each in missed_wins_in(match, chances)} if chances else {}
    if body.key not in missed:
        raise Refusal("not_found", _("That game has no such missed win."))
    is_solved = _is_solved(missed[body.key].position, body)
    with on_behalf_of(player):
        record_missed_win(player, body.key, body.trail, is_solved)
    return progress_of(player.pk, today())


@router.post("/progress/course", response=Progress)
def solve_exercise(request: HttpRequest, body: CourseSolved) -> Progress:
    """Records a solved exercise or, for the chapter `coach`, a won coached game."""
    if body.chapter == "coach":
        key = "coach"
        _require_won(Position.start(CLASSIC), 1, body.solution)
    else:
        key = f"{body.chapter}/{body.number}"
        step, position = open_step(body.chapter, body.number)
        if step.lesson:
            raise Refusal("bad_request", _("That step is an example, with nothing to solve."))
        if step.task == "endgame":
            _require_won(position, position.turn, body.solution)
        elif not is_right(step.task, position, read_answer(step, position, body.solution)):
            raise Refusal("bad_request", _("That is not the answer to this exercise."))
    player = learner(request, body)
    with on_behalf_of(player):
        record_attempt(player, "course", key, "", True)
    return progress_of(player.pk, today())


@router.post("/progress/carry-over", response=Progress)
def carry_over(request: HttpRequest, body: BrowserProgress) -> Progress:
    """Adds a browser's totals. It takes the browser's word, since none of it is ranked."""
    player = learner(request, Save(account=None, pupil=None))
    solved_on = body.solved_on if body.solved_on and body.solved_on <= today() else None
    totals = PuzzleTotals(
        **body.model_dump(include={"easy", "medium", "hard", "solved"}),
        at_first_try=body.clean,
        carried_days=body.days,
        carried_in_a_row=body.in_a_row,
        carried_until=solved_on,
    )
    with on_behalf_of(player):
        add_totals(player, totals)
        if body.tried_on and is_open(body.tried_on):
            is_solved = body.tried_on == solved_on
            record_attempt(player, "daily", body.tried_on.isoformat(), body.trail, is_solved)
    return progress_of(player.pk, today())


@router.post("/progress/board", response=StoredGuess)
def guess_winner(request: HttpRequest, body: BoardGuessed) -> dict[str, str]:
    """Records a guess at who wins a board."""
    player = learner(request, body)
    with on_behalf_of(player):
        return {"guess": record_guess(player, variant_named(body.board), body.guess)}
