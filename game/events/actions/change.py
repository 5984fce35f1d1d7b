"""The frame round every change to an event."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.db.models import F, QuerySet
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.topics import EVENTS
from game.live.jobs import wake_jobs
from game.live.news import TopicChanged, tell_after_commit
from game.models import Event, Member
from game.names.offensive import looks_offensive
from game.names.rules import clean_name
from game.players.actions.lock import between_removals


def lock_event(code: str) -> Event | None:
    """A final's class is locked before it, since a change to either may go on to the other."""
    events = Event.objects.select_for_update(no_key=True)
    events.filter(pk__in=Event.objects.filter(pk=code).values("lesson")).exists()
    return events.filter(pk=code).first()


@contextmanager
def changing(code: str) -> Iterator[Event]:
    """Locks the event, and afterwards saves it under a new revision."""
    with between_removals():
        event = lock_event(code)
        if event is None:
            raise Refusal("not_found", _("This event has been deleted."))
        yield event
        event.revision += 1
        event.save()
        wake_jobs(Event)
        tell_after_commit(TopicChanged(EVENTS.name, code))


def update_members(code: str, members: QuerySet[Member], **changes: Any) -> int:
    count = members.filter(event=code).update(**changes, revision=F("revision") + 1)
    if count:
        tell_after_commit(TopicChanged(EVENTS.name, code))
    return count


def require_unended(event: Event) -> None:
    if event.status == "ended":
        raise Refusal("game_over", _("This event has ended."))


def require_started(event: Event) -> None:
    if event.status == "open":
        raise Refusal("not_allowed", _("The games have not started yet."))


def fit_name(typed: str) -> str:
    """Nobody is there to check a doubtful name in time, so it is refused rather than held."""
    name = clean_name(typed)
    if looks_offensive(name):
        raise Refusal("bad_name")
    return name
