"""What is particular to a lesson of a lasting class: its teachers, and pupils who hold cards."""

from collections import Counter
from datetime import timedelta

import regex
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.live.clock import service_clock
from game.live.news import PlayerChanged, tell_after_commit
from game.models import Event, Group, Login, Member, Player, Pupil
from game.models.event import NEVER_CAME
from game.names.keys import caseless, name_order
from game.names.rules import numbered_if_taken

_SCHOOL_DAY = timedelta(hours=12)
"""After it, a lesson that nobody ended no longer draws its pupils in or offers their names."""
_FURTHER_NAMES = regex.compile(r" (?:\S+ )*(\p{L}\p{M}*)\S+")
"""All but the first, with the last one's initial. A number after them is left."""


def require_teacher(number: int, player: int | None) -> Group:
    """A class that does not exist is refused in the same words, so that none can be found."""
    if group := Group.objects.filter(pk=number, teachers__player=player or 0).first():
        return group
    raise Refusal("not_allowed", _("Only the teachers of a class can see it. Log in as one."))


def lessons_now(player: int | None) -> QuerySet[Event]:
    """Those of a card holder's class that are on, newest first."""
    lessons = Event.objects.filter(
        group__pupils__player=player or 0, created_at__gt=timezone.now() - _SCHOOL_DAY
    )
    return lessons.filter(lesson=None).exclude(status="ended").order_by("-created_at")


def is_fresh(event: Event) -> bool:
    return event.created_at > timezone.now() - _SCHOOL_DAY


def lesson_for_card(player: int | None) -> Event | None:
    """Showing a card joins it. Days of play take a choice, and a closed entry leads nowhere."""
    may_enter = Q(rounds_begun=0) | Q(members__player=player or 0)
    return next((each for each in lessons_now(player).filter(may_enter) if not each.days), None)


def card_holder_in(event: Event, player: int | None) -> Pupil | None:
    if event.group_id is None or player is None:
        return None
    return Pupil.objects.filter(group=event.group_id, player=player).first()


def add_member(event: Event, pupil: Pupil, *, is_here: bool) -> Member:
    """Until they are here, the place is only something to ask for."""
    name = numbered_if_taken(pupil.name, set(event.members.values_list("name_key", flat=True)))
    ready_at = service_clock.now() if is_here else None
    return event.members.create(
        player_id=pupil.player_id, name=name, name_key=caseless(name), ready_at=ready_at
    )


def awaited_in(event: Event) -> set[int]:
    """The places that let nobody in yet, not even the card holder whose name they bear."""
    if not event.group_id:
        return set()
    return set(event.members.filter(NEVER_CAME).values_list("pk", flat=True))


def is_visitor(event: Event, player: Player) -> bool:
    """Of someone with no card for it. The code alone must not open a class's register."""
    return event.group_id is not None and not event.hosts.filter(player=player).exists()


def _short_names(event: Event) -> dict[str, Pupil]:
    """Ada L. for Ada Lovelace, unless the class has an Ada Lee as well."""

    def shortened(name: str) -> str:
        return _FURTHER_NAMES.sub(r" \1.", name, count=1)

    pupils = list(Pupil.objects.filter(group=event.group_id or 0))
    counts = Counter(caseless(shortened(pupil.name)) for pupil in pupils)
    return {
        short if counts[caseless(short := shortened(pupil.name))] == 1 else pupil.name: pupil
        for pupil in pupils
    }


def names_to_pick(event: Event) -> list[str]:
    """For whoever has the code and no card, so only while the door is open and names are shown."""
    if event.is_locked or event.hides_names or event.status == "ended" or not is_fresh(event):
        return []
    return sorted(_short_names(event), key=name_order)


def pupil_called(event: Event, key: str) -> Pupil | None:
    """By the caseless form of their name, whole or as it is offered."""
    for short, pupil in _short_names(event).items():
        if key in (caseless(short), caseless(pupil.name)):
            return pupil
    return None


def let_in_without_card(event: Event, member: Member, claimant: Player, host: Player) -> None:
    """The device that asked now holds the pupil, and any other in this lesson loses them.

    That opens all the pupil's work, so running the lesson by its link is not enough.
    """
    assert member.player is not None
    if not Pupil.objects.filter(player=member.player, group__teachers__player=host).exists():
        raise Refusal(
            "not_allowed",
            _("Only a pupil’s own teacher can let them in without their card. Log in as one."),
        )
    lesson = event.lesson_id or event.code
    here = Q(sitting__lesson=lesson) | Q(sitting__lesson__lesson=lesson)
    for login in Login.objects.filter(here, player=member.player):
        login.end()
    # One who has been given a card of their own since they asked keeps it.
    for login in claimant.logins.filter(player__pupil=None):
        login.hand_to(member.player)
    for player in (claimant, member.player):
        tell_after_commit(PlayerChanged(player.pk))
