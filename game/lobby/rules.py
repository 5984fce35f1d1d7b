"""The terms of paired games, how long a seek lives, and the wait after no-shows."""

from datetime import timedelta

from game.referee.terms import PRESETS, Mode, Terms
from game.sim.variants import Variant

ATTENDANCE_KEY = "lobby"
"""Those who follow the lobby are counted under this key, each with their id as the seat."""
SEEK_OUTLASTS_FOLLOWING_MS = 10_000
"""Time to load another page. Meanwhile the seek is kept, but not paired."""
WALKED_OUT_AFTER_MS = 15_000
"""Whoever runs out of time after being gone this long has walked out."""
NO_SHOWS_KEPT = timedelta(days=1)

_FIRST_WAIT, _LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=1)


def terms_for(mode: Mode, variant: Variant, *, is_rated: bool) -> Terms:
    return PRESETS[mode].as_rated(variant) if is_rated else PRESETS[mode]


def wait_after(no_shows: int) -> timedelta:
    """The first is free, since anyone's train can enter a tunnel. Then the wait doubles."""
    if no_shows < 2:
        return timedelta()
    return min(_LONGEST_WAIT, _FIRST_WAIT * (1 << min(no_shows - 2, 10)))
