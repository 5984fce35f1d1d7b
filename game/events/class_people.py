"""Whose a class is, and who exists for it alone."""

from django.db.models import Q, QuerySet

from game.events.queries import hosted_by, private_events
from game.models import Event, Member, Player, Sitting


def classes_hosted_by(player: int) -> QuerySet[Event]:
    return hosted_by(player) & private_events()


def one_off_pupils(code: str) -> QuerySet[Player]:
    """Those with no card who have a place in the class, or have asked for one or lost it."""
    members = Member.objects.filter(event=code).values("player")
    sitting = Sitting.objects.filter(lesson=code).values("login__player")
    return Player.objects.filter(Q(pk__in=members) | Q(pk__in=sitting), is_pupil=True, pupil=None)
