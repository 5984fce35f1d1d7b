"""Posting the notice, and the site's own words on its privacy and about pages."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.text import normalize_newlines
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.models import Account, Ruling, SiteText
from game.models.moderation import MAX_REASON_LENGTH
from game.models.site_text import MAX_PAGE_TEXT_LENGTH
from game.moderation.actions.moderate import AlreadyDone, log_ruling
from game.moderation.queries import require_authority
from game.moderation.site_texts import notice_board, text_at
from game.players.actions.lock import one_at_a_time


def longest_text_at(place: str) -> int:
    return MAX_REASON_LENGTH if place == SiteText.Place.NOTICE else MAX_PAGE_TEXT_LENGTH


def post_text(moderator: Account, place: str, typed: str, length: timedelta | None) -> None:
    """Replaces what stands there. An empty text takes it down."""
    text = normalize_newlines(typed).replace("\0", " ").strip()
    if len(text) > longest_text_at(place):
        message = _("That text is too long. Use at most %(most)d characters.")
        raise Refusal("bad_request", message % {"most": longest_text_at(place)})
    kind = Ruling.Kind.POST if text else Ruling.Kind.TAKE_DOWN
    with one_at_a_time():
        require_authority(moderator, kind)
        standing = text_at(place)
        before = standing.text if standing else ""
        if text == before:
            raise AlreadyDone(_("The text is the same, so nothing has changed."))
        until = timezone.now() + length if length and text else None
        details = {"place": place, "text": text, **({"until": until.isoformat()} if until else {})}
        opening = " ".join((text or before).split())[:MAX_REASON_LENGTH]
        ruling = log_ruling(moderator, kind, [], opening, details)
        SiteText.objects.filter(place=place).delete()
        if text:
            SiteText.objects.create(place=place, text=text, until=until, ruling_number=ruling.pk)
        transaction.on_commit(notice_board.read)
