"""A group is kept until a year after its last use, and its teachers are warned first."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Max
from django.utils import timezone

from game.live.jobs import wake_jobs
from game.models import Group, OwedMail
from game.models.group import GROUPS_KEPT, WARNING_TIME
from game.players.actions.lock import between_removals


def note_use(group: Group) -> None:
    """Writes at most once a day."""
    now = timezone.now()
    if group.used_at < now - timedelta(days=1):
        group.used_at, group.warned_at = now, None
        Group.objects.filter(pk=group.pk).update(used_at=now, warned_at=None)


def warn_of_deletion(now: datetime) -> None:
    """Call it before the clean-up. A visit by any pupil counts as use."""
    long_ago = now - GROUPS_KEPT + WARNING_TIME
    unused = Group.objects.filter(used_at__lt=long_ago)
    for group in unused.annotate(visited_at=Max("pupils__player__seen_at")):
        with between_removals():
            still_unused = unused.filter(pk=group.pk)
            if group.visited_at and group.visited_at >= long_ago:
                still_unused.update(used_at=group.visited_at, warned_at=None)
            elif still_unused.filter(warned_at=None).update(warned_at=timezone.now()):
                _mail_teachers(group)


def _mail_teachers(group: Group) -> None:
    """The site's pages tell them too, since an account needs no email."""
    reachable = group.teachers.filter(player__account__is_email_confirmed=True)
    for teacher in reachable.select_related("player__account") if settings.CAN_SEND_MAIL else ():
        assert teacher.player.account
        mail = {
            "address": teacher.player.account.email,
            "site_url": settings.PUBLIC_URL or settings.NETWORK_URL or settings.LISTENING_URL,
            "language": teacher.language,
            "due_at": timezone.now(),
        }
        kind = OwedMail.Kind.UNUSED
        OwedMail.objects.get_or_create(mail, account=teacher.player.account, kind=kind)
        wake_jobs(OwedMail)
