"""The frame round every change to a group."""

from collections.abc import Iterator
from contextlib import contextmanager

from game.events.lessons import require_teacher
from game.models import Group, Player
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import one_at_a_time, removing_players


@contextmanager
def as_teacher(teacher: Player, group: Group, *, alone: bool = False) -> Iterator[None]:
    """A transaction in which she still teaches it. `alone` is for adding or removing people."""
    with removing_players() if alone else one_at_a_time(), on_behalf_of(teacher):
        require_teacher(group.pk, teacher.pk)
        group.refresh_from_db()
        yield
