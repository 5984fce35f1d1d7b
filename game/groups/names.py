"""The names under which the pupils of a register are stored."""

from collections.abc import Iterable

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.common.wording import isolated
from game.groups.register.reading import Reading
from game.names.keys import caseless
from game.names.rules import clean_name, numbered_if_taken


def told_apart(names: Iterable[str]) -> list[str]:
    """The second Sam Lee becomes Sam Lee (2)."""
    taken: set[str] = set()
    distinct = []
    for name in names:
        distinct.append(numbered_if_taken(name, taken))
        taken.add(caseless(distinct[-1]))
    return distinct


def names_in(reading: Reading) -> list[str]:
    """For a program, which sees no preview. The teacher vouches for them, so none is too rude."""
    if reading.columns and not any(column.is_chosen for column in reading.columns):
        problem = _("It is not clear which column holds the names. Write “Name” above it.")
        raise Refusal("bad_request", problem)
    names = []
    for line in reading.lines:
        try:
            names.append(clean_name(line.name))
        except Refusal as refusal:
            parts = {"line": line.number, "name": isolated(line.name), "problem": refusal.message}
            raise Refusal("bad_name", _("Line %(line)d, “%(name)s”: %(problem)s") % parts) from None
    return told_apart(names)
