"""Which day it is for the daily puzzle. It turns over at each player's own midnight."""

from datetime import date, timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.refusal import Refusal

FIRST_DAY = date(2025, 1, 1)
"""Of the archive."""
SENT_WITHIN = timedelta(days=30)
"""A solution that waited in a browser for longer no longer counts for the run of days."""

_EARLIEST_ZONE = timedelta(hours=14)


def today() -> date:
    """In UTC."""
    return timezone.now().date()


def latest_day() -> date:
    """The last that has begun anywhere on Earth."""
    return (timezone.now() + _EARLIEST_ZONE).date()


def asked_day(day: date | None) -> date:
    if day and day > latest_day():
        raise Refusal("bad_request", _("That day has not begun yet. Check your device’s date."))
    return day or today()


def is_open(day: date) -> bool:
    """Whether it may be someone's today. A page may have been opened before midnight."""
    return today() - timedelta(days=1) <= day <= latest_day()


def is_on_time(day: date, played_on: date | None) -> bool:
    """Takes the player's word for the day on which they played, since no run is ranked."""
    if played_on is None:
        return is_open(day)
    return played_on == day and today() - day <= SENT_WITHIN
