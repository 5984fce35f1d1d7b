"""A group is kept until a year after its last use."""

from datetime import timedelta

from django.utils import timezone

from game.models import Group


def note_use(group: Group) -> None:
    """Writes at most once a day."""
    now = timezone.now()
    if group.used_at < now - timedelta(days=1):
        group.used_at, group.warned_at = now, None
        Group.objects.filter(pk=group.pk).update(used_at=now, warned_at=None)
