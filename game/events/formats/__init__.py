"""The formats that an event can have. Code asks an event's format, and never its kind."""

from typing import Literal

from game.events.formats.arena import Arena
from game.events.formats.base import Format
from game.events.formats.classroom import Classroom
from game.models import Event

Kind = Literal["class", "arena"]
FORMATS: dict[str, Format] = {"class": Classroom(), "arena": Arena()}


def format_of(event: Event) -> Format:
    return FORMATS[event.kind]
