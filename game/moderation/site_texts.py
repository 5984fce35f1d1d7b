"""Reading what the staff have posted. The notice is held in memory, since every page shows it."""

from django.db.models import Q
from django.utils import timezone

from game.models import SiteText


def text_at(place: str) -> SiteText | None:
    in_force = Q(until=None) | Q(until__gt=timezone.now())
    return SiteText.objects.filter(in_force, place=place).first()


class _NoticeBoard:
    """Looking again finds another process's post, an expiry and a restore alike."""

    notice: SiteText | None = None

    def read(self) -> None:
        self.notice = text_at(SiteText.Place.NOTICE)


notice_board = _NoticeBoard()
