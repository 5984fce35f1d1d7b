"""What a host does to the event as a whole. Each is safe to repeat."""

from datetime import timedelta
from functools import partial

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.actions import rounds
from game.events.actions.change import changing, require_started, require_unended, update_members
from game.events.actions.create import release_pupils
from game.events.actions.games import change_if_unfinished, change_unfinished
from game.events.actions.join import drop_requests
from game.events.actions.seeding import close_entry
from game.events.formats import format_of, rounds_of
from game.events.queries import games_in
from game.live.clock import service_clock
from game.models import ClockGap, Event, Task
from game.referee import endings, turns
from game.referee.match import Reason

_MOST_LEFT_AFTER_A_GAP = timedelta(hours=2)
"""Enough for a lesson, but a class that nobody ended last week does not run another day."""


def start(event: Event) -> None:
    require_unended(event)
    if event.status == "open":
        if in_rounds := rounds_of(event):
            close_entry(event, in_rounds)
            rounds.begin_round(event)
        event.status, event.starts_at = "running", timezone.now()
        length = format_of(event).length(event)
        event.ends_at = event.starts_at + length if length else None
        event.activity, event.task = "", None
        _match_games_to(event)


def set_paused(event: Event, is_paused: bool) -> None:
    require_unended(event)
    require_started(event)
    if not is_paused and event.finals.exclude(status="ended").exists():
        raise Refusal("not_allowed", _("The class’s final is still on. End it first."))
    event.status = "paused" if is_paused else "running"
    if not is_paused:
        event.activity, event.task = "", None
    _match_games_to(event)


def send_everyone(event: Event, activity: str, task: Task | None = None) -> None:
    """Games stand still until everyone is brought back, by an empty `activity`."""
    require_unended(event)
    if not format_of(event).has_activities:
        raise Refusal("not_allowed", _("Only a class can be sent to a lesson."))
    event.activity, event.task = activity, task
    _match_games_to(event)


def send_to_task(event: Event, task_id: int) -> None:
    """One of the lesson's own, or homework of its class."""
    task = Task.objects.filter(Q(event=event) | Q(group=event.group_id or 0), pk=task_id).first()
    if task is None:
        raise Refusal("not_found", _("There is no such task."))
    send_everyone(event, "task", task)


def end(event: Event, reason: Reason = "host") -> None:
    """Unfinished games are called off, so that the standings are final."""
    if event.status != "ended":
        for code in event.finals.exclude(status="ended").values_list("pk", flat=True):
            with changing(code) as final:
                end(final, reason)
        drop_requests(event, event.members.all())
        event.status, event.ends_at = "ended", timezone.now()
        event.activity, event.task, event.spotlight = "", None, ""
        change_unfinished(games_in(event.code), partial(endings.stop, reason=reason))
        update_members(event.code, event.members.all(), ready_at=None)
        release_pupils(event)
        if rounds_of(event):
            event.played_at = event.ends_at
            rounds.advance(event)


def carry_on(event: Event) -> None:
    """After anything that may have decided a tournament's pairing."""
    if rounds_of(event) and event.rounds_begun:
        rounds.advance(event)
        if event.is_under_way and format_of(event).is_over(event):
            end(event)


def end_game(event: Event, game_id: str) -> None:
    require_own_game(event, game_id)
    change_if_unfinished(game_id, partial(endings.stop, reason="host"))


def require_own_game(event: Event, game_id: str) -> None:
    if not games_in(event.code).filter(pk=game_id).exists():
        raise Refusal("not_found", _("There is no such game. Check the link."))


def follow_the_clock(code: str) -> None:
    """Starts the event, moves it on or ends it, if its time has come."""
    with changing(code) as event:
        if event.is_due_to_start:
            try:
                start(event)
            except Refusal:
                # Too few have joined a tournament, so it waits for its host.
                event.starts_at = None
        elif event.is_under_way:
            _outlast_gap(event)
            if format_of(event).is_over(event):
                end(event, "expired")
        carry_on(event)


def _outlast_gap(event: Event) -> None:
    """If its end came while the site was off, or as the clock was put forward, it goes on."""
    if end := event.ends_at:
        for gap in ClockGap.objects.filter(began_at__lt=end, ended_at__gte=end)[:1]:
            event.ends_at = gap.ended_at + min(end - gap.began_at, _MOST_LEFT_AFTER_A_GAP)


def end_by_moderator(code: str) -> None:
    """It also leaves the public list."""
    with changing(code) as event:
        event.is_public = False
        end(event, "moderator")


def _match_games_to(event: Event) -> None:
    # The wait that brings the AI in counts from here, not from before the start or the pause.
    event.pairing_since = service_clock.now()
    change_unfinished(games_in(event.code), partial(turns.set_paused, paused=not event.is_pairing))
