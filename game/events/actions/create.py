"""Making an event, sharing its controls and deleting it."""

import secrets
from collections.abc import Iterable
from contextlib import nullcontext

from django.db import IntegrityError, transaction
from django.utils.crypto import constant_time_compare

from game.common.refusal import Refusal
from game.events.actions.change import changing, fit_name
from game.events.class_people import one_off_pupils
from game.events.codes import new_code
from game.events.formats import format_of
from game.events.lessons import require_teacher
from game.events.queries import games_in
from game.events.topics import EVENTS
from game.live.jobs import wake_jobs
from game.live.news import TopicChanged, tell_after_commit
from game.models import Event, Host, Player
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import between_removals
from game.players.actions.sit import close_sittings, dismiss

_ATTEMPTS = 20


def create_event(event: Event, owner: Player, key: str) -> Event:
    """The owner's second request with the same `key` gets the event that the first one made."""
    event.name, event.owner = fit_name(event.name), owner
    with on_behalf_of(owner):
        hosts = [owner.pk]
        if event.group_id:
            teachers = require_teacher(event.group_id, owner.pk).teachers
            hosts = list(teachers.values_list("player", flat=True))
        event.is_kept = owner.account_id is not None and not format_of(event).is_private
        return store_new_event(event, hosts, key)


def store_new_event(event: Event, hosts: Iterable[int], key: str = "") -> Event:
    event.host_key = secrets.token_hex(16)
    for attempt in range(_ATTEMPTS):
        event.code = new_code(key and f"{event.owner_id} {attempt} {key!a}")
        try:
            with transaction.atomic():
                event.save(force_insert=True)
        except IntegrityError:
            if key and (made := Event.objects.filter(pk=event.code, owner=event.owner).first()):
                return made
        else:
            Host.objects.bulk_create(Host(event=event, player_id=each) for each in hosts)
            wake_jobs(Event)
            return event
    raise Refusal("unavailable")


def require_host_key(event: Event, key: str) -> None:
    if not constant_time_compare(key, event.host_key):
        raise Refusal("not_found")


def add_host(code: str, player: Player, key: str) -> None:
    with on_behalf_of(player), changing(code) as event:
        require_host_key(event, key)
        Host.objects.get_or_create(event=event, player=player)
        for final in event.finals.all():
            add_host(final.code, player, final.host_key)


def release_pupils(event: Event) -> None:
    """Their sittings close, unless it is a final whose lesson goes on."""
    if event.lesson_id:
        event.sittings.update(lesson=event.lesson_id)
    lesson = Event.objects.get(pk=event.lesson_id) if event.lesson_id else event
    if lesson is event or lesson.status == "ended":
        close_sittings(lesson.code)


def delete_event(code: str) -> None:
    """With its members' names, all its games, and the pupils who existed for it alone."""
    with between_removals():
        lesson = Event.objects.filter(pk=code).values_list("lesson", flat=True).first()
        with changing(lesson) if lesson else nullcontext():
            _delete(code)


def _delete(code: str) -> None:
    event = Event.objects.select_for_update().filter(pk=code).first()
    if event is None:
        return
    for final in event.finals.values_list("pk", flat=True):
        _delete(final)
    games_in(code).delete()
    # Locked, so that none of them can finish an activity meanwhile.
    list(event.members.select_for_update().values_list("pk"))
    release_pupils(event)
    dismiss(one_off_pupils(code).exclude(pk__in=one_off_pupils(event.lesson_id or "")))
    event.delete()
    tell_after_commit(TopicChanged(EVENTS.name, code))
