"""What moderators may do, and what they have to look at."""

from typing import Any

from django.db.models import Count, Exists, Min, OuterRef, Q, QuerySet
from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.events.queries import private_events, with_member_counts
from game.models import Account, Event, Game, Player, Report, Ruling
from game.models.game import PLAYER_FIELDS
from game.play.queries.games import load_match
from game.referee.match import Match

MODERATE = "game.moderate"

_NOT_SANCTIONS = (Ruling.Kind.APPROVE, Ruling.Kind.REJECT, Ruling.Kind.DISMISS)


def is_moderator(account: Any) -> bool:
    return bool(account.is_staff and account.has_perm(MODERATE))


def require_authority(moderator: Account, kind: str, *players: Player) -> None:
    """Nobody sanctions staff. A superuser may clear what is in the queue about them."""
    if not is_moderator(moderator):
        raise Refusal("not_allowed", _("Only a moderator can do that."))
    may_clear = moderator.is_superuser and kind in _NOT_SANCTIONS
    if not may_clear and any(player.is_staff for player in players):
        raise Refusal("not_allowed", _("Moderators cannot act on staff."))


def open_reports() -> QuerySet[Report]:
    return Report.objects.filter(closed_by=None)


def queue() -> QuerySet[Any, Any]:
    """Open reports, merged by player: those with most reporters first, then the oldest."""
    by_player = open_reports().values("player", "player__name")
    merged = by_player.annotate(
        reporters=Count("reporter", distinct=True),
        names=Count("pk", filter=Q(kind=Report.Kind.NAME)),
        cheating=Count("pk", filter=Q(kind=Report.Kind.CHEATING)),
        held=Count("pk", filter=Q(kind=Report.Kind.HELD)),
        since=Min("made_at"),
    )
    return merged.order_by("-reporters", "since")


def live_games(since: int) -> QuerySet[Game]:
    """Games in play in which a line was drawn after `since`, on the service clock."""
    playing = Game.objects.filter(finished_at=None, status="playing", waiting_since__gte=since)
    for seat in PLAYER_FIELDS:
        playing = playing.exclude(**{f"{seat}__is_pupil": True})
    return outside_classes(playing)


def outside_classes(games: QuerySet[Game]) -> QuerySet[Game]:
    """A class's games, and the names in them, are for its members and its host alone."""
    return games.exclude(Exists(private_events().filter(pk=OuterRef("event"))))


def load_match_outside_classes(game_id: str) -> Match:
    match = load_match(game_id)
    if match.terms.private:
        raise Refusal("not_found", _("There is no such game. Check the link."))
    return match


def unended_events() -> QuerySet[Event]:
    events = Event.objects.exclude(status="ended").select_related("owner__account")
    return with_member_counts(events).order_by("-is_public", "-created_at")
