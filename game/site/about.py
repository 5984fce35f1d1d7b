"""`/about` and `/privacy`."""

from datetime import timedelta

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game import limits
from game.lobby.rules import NO_SHOWS_KEPT
from game.models import SiteText
from game.models.event import EVENTS_KEPT
from game.models.group import GROUPS_KEPT
from game.moderation.site_texts import text_at
from game.site import clean_up
from game.site.backup_folder import SAFETY_COPIES_KEPT


def _hosts_words(place: str) -> dict[str, object]:
    contact = settings.CONTACT
    link = contact if "://" in contact else f"mailto:{contact}"
    return {"own_words": text_at(place), "contact": contact, "contact_link": link}


@require_safe
def about(request: HttpRequest) -> HttpResponse:
    return render(request, "site/about.html", _hosts_words(SiteText.Place.ABOUT))


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    login = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    attendance = timedelta(milliseconds=clean_up.ATTENDANCE_KEPT_MS)
    windows = (each.seconds for each in vars(limits).values() if isinstance(each, limits.Limit))
    kept = {
        "cookie_days": login.days,
        "guest_days": max(login, clean_up.GUESTS_KEPT).days,
        "game_days": clean_up.OWNERLESS_GAMES_KEPT.days,
        "event_days": EVENTS_KEPT.days,
        "group_days": GROUPS_KEPT.days,
        "lobby_hours": max(NO_SHOWS_KEPT, attendance) // timedelta(hours=1),
        "address_minutes": max(windows) // 60,
        "backups": settings.DAILY_BACKUPS,
        "safety_copy_days": SAFETY_COPIES_KEPT.days,
    }
    context = {"kept": kept, "can_send_mail": settings.CAN_SEND_MAIL}
    return render(request, "site/privacy.html", context | _hosts_words(SiteText.Place.PRIVACY))
