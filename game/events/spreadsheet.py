"""An event's results as a CSV file."""

import csv
import io
import re
import unicodedata

from django.utils.translation import gettext as _

from game.events.queries import Roster

COLUMNS = ("name", "rank", "wins", "losses", "points", "finished")

_NOT_READ_AS_TEXT = re.compile(r"[=+\-@']|[\W\d]+(e[+-]?\d+)?$|(true|false)$", re.IGNORECASE)
"""A formula, or what a spreadsheet would turn into a number, a date or a truth value."""


def as_text(name: str) -> str:
    is_risky = _NOT_READ_AS_TEXT.match(unicodedata.normalize("NFKC", name))
    return f"'{name}" if is_risky else name


def results_csv(roster: Roster, separator: str) -> bytes:
    """With a byte order mark, without which Excel takes it for the system's own encoding."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(COLUMNS)
    for rank, place in enumerate(roster.members, 1):
        name = as_text(place.name or _("Anonymous"))
        finished = " ".join(roster.finished.get(place.id, []))
        writer.writerow((name, rank, place.wins, place.losses, place.points, finished))
    return text.getvalue().encode("utf-8-sig")
