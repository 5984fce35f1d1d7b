"""How a class differs from an arena: size, terms of play and scoring."""

from game.models import Event
from game.referee.terms import PRESETS, Terms

MOST_MEMBERS = {"class": 100, "arena": 1_000}
AI_STANDS_IN_AFTER_MS = 15_000
CLASS_LASTS_MINUTES = 24 * 60
WIN_POINTS = 2
DOUBLED_AFTER_WINS = 2

_CLASS_FIRST_MOVE_MS = 45_000
_ARENA_FIRST_MOVE_MS = 30_000
_GONE_AFTER_MS = 25_000
"""A tablet that falls asleep is noticed within 30 s, so its opponent is freed within a minute."""


def terms_for(event: Event, *, against_ai: bool) -> Terms:
    terms = PRESETS["event"]._replace(event=event.code, private=event.is_class)
    if event.is_class and against_ai:
        # Nobody is kept waiting, so there is no hurry.
        return terms
    return terms._replace(
        claim_after_ms=_GONE_AFTER_MS,
        claims_itself=True,
        first_move_ms=_CLASS_FIRST_MOVE_MS if event.is_class else _ARENA_FIRST_MOVE_MS,
        first_move_forfeits=not event.is_class,
    )


def points_for_win(*, in_class: bool, wins_in_a_row: int) -> int:
    """`wins_in_a_row` are those before this one."""
    if in_class:
        return 1
    return WIN_POINTS * (2 if wins_in_a_row >= DOUBLED_AFTER_WINS else 1)
