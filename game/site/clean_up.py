"""Deletes what nobody can come back for. The Hall of Fame and its games always stay."""

from collections import Counter
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import PROTECT, RESTRICT, Exists, OuterRef, Q, QuerySet
from django.db.models.deletion import get_candidate_relations_to_delete
from django.utils import timezone

from game.events.queries import expired_events, games_in
from game.groups.queries import expired_groups
from game.live.clock import service_clock
from game.live.clock_gaps import DOUBTED_FOR, trusted_now
from game.live.presence import live_processes
from game.lobby.rules import NO_SHOWS_KEPT
from game.models import (
    Attendance,
    BlockedName,
    ClockGap,
    Entry,
    Event,
    Game,
    Login,
    Member,
    PairingHistory,
    Player,
    Process,
    Revocation,
)
from game.models.game import PLAYER_FIELDS
from game.models.rating import RatingChange
from game.ratings.rules import LOOK_BACK

GUESTS_KEPT = timedelta(days=30)
"""After they were last seen, once they have no login left either."""
DEAD_INVITATIONS_KEPT = timedelta(days=7)
OWNERLESS_GAMES_KEPT = timedelta(days=365)
ATTENDANCE_KEPT_MS = 24 * 3_600_000

_ROWS_AT_ONCE = 200


def clean_up() -> Counter[str]:
    """Deletes one helping of each kind, and counts them. Call it until it finds nothing."""
    deleted: Counter[str] = Counter()
    for kind, rows in stale_rows().items():
        if found := list(rows.values_list("pk", flat=True)[:_ROWS_AT_ONCE]):
            # Found before the transaction, to keep moves waiting less, and checked again inside.
            with transaction.atomic():
                rows.filter(pk__in=found).delete()
            deleted[kind] = len(found)
    return deleted


def stale_rows() -> dict[str, QuerySet[Any]]:
    service_time, now = service_clock.now(), trusted_now()
    guests = Player.objects.filter(
        account=None,
        is_pupil=False,
        banned_until=None,
        is_barred=False,
        seen_at__lt=now - GUESTS_KEPT,
    )
    holder: Any
    for holder in (Login, Entry):
        guests = guests.exclude(Exists(holder.objects.filter(player=OuterRef("pk"))))
    # Without its player, a seat in a kept event's games would lose its name.
    places = Member.objects.filter(player=OuterRef("pk"), event__is_kept=True)
    guests = guests.exclude(Exists(places))
    # A pupil lasts as long as a card, a place or a sitting of theirs.
    pupils = Player.objects.filter(is_pupil=True, departure=None)
    for holder in (Login, Member):
        pupils = pupils.exclude(Exists(holder.objects.filter(player=OuterRef("pk"))))
    saved = Entry.objects.filter(game__series=OuterRef("series"))
    games = _unprotected(Game.objects.exclude(Exists(saved)))
    old_events = expired_events(now) | Event.objects.filter(group__in=expired_groups(now))
    login_lasts = timedelta(seconds=settings.SESSION_COOKIE_AGE)
    long_ago = service_time - ATTENDANCE_KEPT_MS
    gone = Q(sockets=0) | ~Q(process__in=live_processes(long_ago))
    return {
        "logins": Login.objects.filter(expire_date__lt=now),
        "guests": _unprotected(guests),
        "pupils": _unprotected(pupils),
        "invitations": games.filter(
            status="aborted", kinds__contains="o", finished_at__lt=now - DEAD_INVITATIONS_KEPT
        ),
        # An event's games go with it, since a tournament's results are read from them.
        "games": games.exclude(mode="event").filter(
            created_at__lt=now - OWNERLESS_GAMES_KEPT, **dict.fromkeys(PLAYER_FIELDS)
        ),
        "event_games": Game.objects.filter(mode="event", event__in=old_events),
        "events": _unprotected(old_events.exclude(Exists(games_in(OuterRef("pk"))))),
        "groups": _unprotected(expired_groups(now)),
        "uncounted_results": RatingChange.objects.filter(
            kind__in=(RatingChange.Kind.TOO_MANY, RatingChange.Kind.BARRED),
            made_at__lt=now - LOOK_BACK,
        ),
        "blocked_names": BlockedName.objects.filter(until__lt=now),
        "pairing_histories": PairingHistory.objects.filter(played_at__lt=now - NO_SHOWS_KEPT),
        "attendance": Attendance.objects.filter(gone, changed_at__lt=long_ago),
        "ended_logins": Revocation.objects.filter(
            kind__in=("login", "subscription"), made_at__lt=now - login_lasts
        ),
        "clock_gaps": ClockGap.objects.filter(ended_at__lt=timezone.now() - DOUBTED_FOR),
        "processes": Process.objects.filter(beat_at__lt=long_ago),
    }


def _unprotected(rows: QuerySet[Any]) -> QuerySet[Any]:
    """Leaves out each row that a protecting key refers to, whichever table holds the key."""
    relation: Any
    for relation in get_candidate_relations_to_delete(rows.model._meta):
        if relation.on_delete in (PROTECT, RESTRICT):
            referring = {relation.field.name: OuterRef("pk")}
            rows = rows.exclude(Exists(relation.related_model._base_manager.filter(**referring)))
    return rows
