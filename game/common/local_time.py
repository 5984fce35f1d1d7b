"""Moments in a page. The server does not know the reader's zone, so their browser rewrites them."""

from datetime import datetime
from typing import Literal

from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString

Style = Literal["date", "moment", "day", "month", "year", "time", "weekly"]

_UNTIL_REWRITTEN: dict[Style, str] = {
    "date": "j M Y",
    "moment": "j M Y, H:i T",
    "day": "j M",
    "month": "F Y",
    "year": "Y",
    "time": "H:i T",
    "weekly": "l H:i T",
}


def local_time(moment: datetime, style: Style = "date") -> SafeString:
    """`ui/local-time.js` defines the element, and has the same styles."""
    return format_html(
        '<time datetime="{}"><local-time data-style="{}">{}</local-time></time>',
        moment.isoformat(timespec="seconds"),
        style,
        date_format(timezone.localtime(moment), _UNTIL_REWRITTEN[style]),
    )
