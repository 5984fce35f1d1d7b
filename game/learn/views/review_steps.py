"""What a review shows after each line: the verdict, its reason, and where a retry starts."""

from dataclasses import dataclass, field
from itertools import pairwise

from django.urls import reverse
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.learn.course.lessons import CHAPTER_NAMES
from game.learn.course.pictures import Picture
from game.learn.course.reasons import CHAPTER_OF, reason_pictures
from game.learn.guard import Guard
from game.learn.views.commentary import Commentator, would_have_won
from game.referee.match import Match
from game.sim.exercises import winning_lines
from game.sim.lines import Line
from game.sim.opponents import Level
from game.sim.position import Move, Position
from game.sim.puzzles import played_out
from game.sim.review import Judgement, judge, positions_of, safe_counts, winner

_MISTAKES = ("threw", "slipped")
"""The effects of a line that changes who wins."""


@dataclass
class Refutation:
    """Best play from a thrown win or draw to the end."""

    moves: tuple[Move, ...]
    closed: tuple[int, ...]
    closed_lines: list[Line]
    outcome: str
    is_only_reason: bool


@dataclass
class Step:
    """What the page shows once a number of lines are drawn."""

    title: str
    safe: list[int]
    sentences: list[str] = field(default_factory=list)
    winner: int | None = None
    """The seat that wins with perfect play. None in a draw, if unsolved, or when withheld."""
    is_drawn: bool = False
    mark: str = ""
    tag: str = ""
    better: tuple[Line, ...] = ()
    better_wins: bool = False
    better_draws: bool = False
    """If they neither win nor draw, those lines only hold out longer."""
    pictures: list[Picture] = field(default_factory=list)
    """The reason for the reader's own thrown win."""
    refutation: Refutation | None = None
    chapter: dict[str, str] | None = None
    """The `title` and `url` of the chapter that teaches the reason."""
    guarded_by: str = ""
    """The address of the unfinished game for whose sake the verdict is withheld."""
    may_insist: bool = False
    """Whether that game is one of the finale's, which the reader is free to give up."""
    retry_ply: int = 0
    retry_seat: int = 0
    retry_level: Level = "medium"

    def note_winner(self, position: Position) -> None:
        self.winner = winner(position)
        self.is_drawn = self.winner is None

    def withhold(self, refusal: Refusal, sentences_kept: int = 0) -> None:
        self.sentences[sentences_kept:] = [refusal.message]
        self.guarded_by = refusal.details["url"]
        self.may_insist = refusal.code == "finale_at_stake"


def _mark(step: Step, judgement: Judgement, *, by_ai: bool, is_chance: bool) -> tuple[str, str]:
    if judgement.effect in _MISTAKES and by_ai:
        return "loose", _("Win missed") if step.is_drawn else _("Chance given")
    if judgement.effect in _MISTAKES:
        return "threw", _("Win missed") if judgement.effect == "threw" else _("Draw missed")
    if judgement.effect == "kept" and is_chance:
        return "took", _("Chance taken")
    return "", ""


def _explain(
    step: Step,
    before: Position,
    after: Position,
    judgement: Judgement,
    voice: Commentator,
    guard: Guard,
) -> None:
    """Shows why a safe line threw the win or the draw away."""
    if reason := judgement.reason:
        chapter = CHAPTER_OF[type(reason)]
        title = _("Learn more: %(chapter)s") % {"chapter": CHAPTER_NAMES[chapter].title}
        step.chapter = {"title": title, "url": reverse("chapter", args=[chapter])}
        if before.turn == voice.own_seat:
            step.pictures = reason_pictures(before, after.moves[-1][:2], reason)
            step.sentences[1:] = [_("Press “Show me” to see why.")]
            return
    following = played_out(after)
    if refusal := next(filter(None, map(guard.refusal, following)), None):
        if not reason:
            step.withhold(refusal, sentences_kept=1)
        return
    guard.reveal(*following)
    end = following[-1]
    step.refutation = Refutation(
        end.moves[after.ply :], end.closed, end.closed_lines, voice.refuted(end), not reason
    )


def _add_verdicts(
    steps: list[Step], positions: list[Position], voice: Commentator, guard: Guard
) -> None:
    refusals = [guard.refusal(position) for position in positions]
    guard.reveal(*(each for each, refusal in zip(positions, refusals, strict=True) if not refusal))
    start_ply = voice.match.start_ply
    steps[0].note_winner(positions[0])
    steps[0].sentences = [voice.opening(steps[0].winner)]
    for ply, (step, after) in enumerate(zip(steps[1:], positions[1:], strict=True), 1):
        # A verdict on a line tells of the positions on both sides of it.
        if refusal := refusals[ply - 1] or refusals[ply]:
            step.withhold(refusal)
            continue
        step.note_winner(after)
        if ply <= start_ply:
            step.sentences = [
                _("It was on the board before the game began."),
                voice.standing(step.winner),
            ]
            continue
        before = positions[ply - 1]
        judgement = judge(before, after.moves[-1])
        is_chance = steps[ply - 1].mark in ("threw", "loose")
        by_ai = voice.match.seats[before.turn].kind == "ai"
        step.mark, step.tag = _mark(step, judgement, by_ai=by_ai, is_chance=is_chance)
        step.sentences = voice.verdict(before, after, judgement)
        if judgement.effect in _MISTAKES or (judgement.effect == "hastened" and not after.closed):
            step.better, step.better_wins = judgement.best, judgement.effect == "threw"
            step.better_draws = judgement.effect == "slipped"
        if after.is_over or judgement.effect == "held":
            continue
        if judgement.effect not in _MISTAKES:
            step.sentences.append(voice.standing(step.winner))
            continue
        _explain(step, before, after, judgement, voice, guard)
        if before.turn != voice.own_seat and judgement.reason and step.winner is not None:
            step.sentences.append(voice.chance(step.winner))
    first_winner = steps[start_ply].winner
    if first_winner is not None and all(step.winner == first_winner for step in steps[start_ply:]):
        steps[-1].sentences.append(voice.never_won(1 - first_winner))


def _add_retries(
    steps: list[Step], positions: list[Position], match: Match, own_seat: int | None
) -> None:
    """A retry goes back to just before a mistake, or to the reader's last turn with a safe line."""
    seat_at, last = match.variant.seat_at, match.position
    has_safe_line = [any(map(each.safe, each.colours_to_play)) for each in positions]
    for ply, step in enumerate(steps):
        replays_line = ply > match.start_ply and (
            seat_at(ply - 1) == own_seat
            or (own_seat is None and step.mark in ("threw", "loose"))
            or (ply == last.ply and last.is_over)
        )
        start = ply - replays_line
        step.retry_seat = seat_at(start) if own_seat is None else own_seat
        while start and not (seat_at(start) == step.retry_seat and has_safe_line[start]):
            start -= 1
        step.retry_ply = start
        # A win or a draw is proved against perfect play; a lost game needs a fallible opponent.
        if steps[start].winner == step.retry_seat or steps[start].is_drawn:
            step.retry_level = "hard"
        elif match.terms.hints:  # Then the player chose the AI's level.
            step.retry_level = match.level


def _add_ending(step: Step, voice: Commentator) -> None:
    """For a game that was given up, which may have been with a win on the board."""
    match = voice.match
    had_a_win = step.winner == match.loser == match.position.turn
    # The last line's own fault matters more, to anyone but the one who gave up.
    if had_a_win and (match.loser == voice.own_seat or not step.better_wins):
        step.better, step.better_wins = tuple(winning_lines(match.position)), True
        step.better_draws = False
        step.pictures, step.refutation, step.chapter = [], None, None
        step.sentences = [voice.ending(), would_have_won(step.better)]
    else:
        step.sentences.append(voice.ending())


def review_steps(voice: Commentator, guard: Guard) -> list[Step]:
    match = voice.match
    positions = positions_of(match.position)
    steps = [Step(_("The empty board"), safe_counts(positions[0]))]
    for before, after in pairwise(positions):
        steps.append(Step(voice.drew(before, after.moves[-1][:2]), safe_counts(after)))
    if match.variant.has_exact_analysis:
        _add_verdicts(steps, positions, voice, guard)
    else:
        for step, position in zip(steps, positions, strict=True):
            is_end = position.is_over
            step.sentences = [
                voice.closing(positions[-2], position) if is_end else voice.unjudged(position)
            ]
    if not match.position.is_over:
        _add_ending(steps[-1], voice)
    _add_retries(steps, positions, match, voice.own_seat)
    return steps
