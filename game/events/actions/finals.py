"""A class's final: a tournament of its best, with the same hosts and the same privacy."""

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.events.actions.create import store_new_event
from game.events.formats import TournamentFormat, format_of, rounds_of
from game.events.places import able_to_play
from game.events.queries import read_roster
from game.live.clock import service_clock
from game.models import Event, Member, Sitting
from game.models.sitting import IDLE_TIME
from game.names.keys import caseless
from game.play.actions.store import system_random


def make_final(lesson: Event, size: int, format_name: TournamentFormat) -> None:
    """Whoever is level with the last to qualify is in too, and level seeds are drawn by lot."""
    roster = read_roster(lesson.code)
    if roster is None or not roster.format.has_activities:
        raise Refusal("not_allowed", _("Only a class can have a final."))
    if lesson.finals.exclude(status="ended").exists():
        return
    final = Event(
        kind="tournament",
        format=format_name,
        seeding="host",
        lesson=lesson,
        is_locked=True,
        has_ai=False,
        **{
            column: getattr(lesson, column)
            for column in (
                *("name", "owner_id", "group_id", "variant", "hides_names"),
                *("clock_seconds", "clock_increment"),
            )
        },
    )
    format_of(final).complete(final)
    able = set(able_to_play(lesson.code).values_list("pk", flat=True))
    best = [place for place in roster.members if place.id in able and place.has_played]
    system_random.shuffle(best)
    best.sort(key=lambda place: roster.ranks[place.id])
    last_rank = max((roster.ranks[place.id] for place in best[:size]), default=0)
    best = [place for place in best if roster.ranks[place.id] <= last_rank]
    _require_size(final, len(best))
    store_new_event(final, roster.hosts)
    Member.objects.bulk_create(
        Member(
            event=final,
            player_id=place.player,
            name=place.name,
            name_key=caseless(place.name),
            seed=seed,
            ready_at=service_clock.now(),
        )
        for seed, place in enumerate(best, 1)
    )
    bring_pupils_to(final)


def _require_size(final: Event, count: int) -> None:
    its_format = rounds_of(final)
    assert its_format
    if count > its_format.most_members:
        raise Refusal("full", _("Too many players are level for all play all. Hold a knock-out."))
    if count < its_format.fewest_members:
        problem = ngettext(
            "This final needs %(fewest)d player who has finished a game.",
            "This final needs %(fewest)d players who have finished a game.",
            its_format.fewest_members,
        )
        raise Refusal("not_allowed", problem % {"fewest": its_format.fewest_members})


def bring_pupils_to(event: Event) -> None:
    """Their sittings follow it, even those that were about to close."""
    here = Q(lesson=event) | Q(lesson=event.lesson_id or event.code)
    sittings = Sitting.objects.filter(here, login__player__is_pupil=True)
    now = timezone.now()
    sittings.filter(is_closing=True, ends_at__gt=now).update(ends_at=now + IDLE_TIME)
    sittings.update(lesson=event, is_closing=False)
