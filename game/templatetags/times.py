"""Dates and times in the reader's zone. Templates use these in place of Django's `date`."""

from datetime import UTC, datetime, time, timedelta

from django import template
from django.utils import timezone

from game.common.local_time import local_time

register = template.Library()
register.filter(local_time)


@register.simple_tag
def next_midnight(*, on_monday: bool = False) -> datetime:
    """In UTC, which is when the boards turn over for everyone."""
    today = timezone.now().date()
    days = 7 - today.weekday() if on_monday else 1
    return datetime.combine(today + timedelta(days=days), time(), UTC)
