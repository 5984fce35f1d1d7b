"""The formats that an event can have. Code asks an event's format, and never its kind."""

from typing import Literal

from game.events.formats.all_play_all import AllPlayAll
from game.events.formats.arena import Arena
from game.events.formats.base import Format
from game.events.formats.classroom import Classroom
from game.events.formats.in_rounds import InRounds
from game.events.formats.knock_out import KnockOut
from game.models import Event

Kind = Literal["class", "arena", "tournament"]
TournamentFormat = Literal["all-play-all", "knock-out"]
Seeding = Literal["rating", "draw", "host"]

FORMATS: dict[str, Format] = {
    "class": Classroom(),
    "arena": Arena(),
    "all-play-all": AllPlayAll(),
    "knock-out": KnockOut(),
}
"""By a tournament's `format`, and any other event's `kind`."""


def format_of(event: Event) -> Format:
    its_format = FORMATS[event.format or event.kind]
    return its_format.in_a_class() if event.group_id or event.lesson_id else its_format


def rounds_of(event: Event) -> InRounds | None:
    its_format = format_of(event)
    return its_format if isinstance(its_format, InRounds) else None
