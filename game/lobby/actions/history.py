"""The finisher's step for pairing: whom each player last met, and who did not turn up."""

from django.utils import timezone

from game.live.clock import service_clock
from game.live.presence import absences_from
from game.lobby.actions.seek import tell_of_seeks
from game.lobby.rules import NO_SHOWS_KEPT, WALKED_OUT_AFTER_MS, wait_after
from game.models import PairingHistory
from game.referee.match import Match
from game.referee.series import is_match_over


def record_pairing(match: Match) -> None:
    if match.mode != "paired":
        return
    tell_of_seeks([])
    if len(match.players) < 2 or not is_match_over(match):
        return
    now, absent = timezone.now(), _absent_seat(match)
    recent = PairingHistory.objects.filter(pk__in=match.players, played_at__gt=now - NO_SHOWS_KEPT)
    before = dict(recent.values_list("pk", "no_shows"))
    histories = []
    for player, seat in sorted(zip(match.players, (0, 1), strict=True)):
        was_played = not match.is_opening
        no_shows = max(0, before.get(player, 0) + (1 if seat == absent else -was_played))
        histories.append(
            PairingHistory(
                player_id=player,
                last_opponent_id=match.players[1 - seat],
                no_shows=no_shows,
                wait_until=now + wait_after(no_shows) if seat == absent else None,
                played_at=now,
            )
        )
    PairingHistory.objects.bulk_create(
        histories,
        update_conflicts=True,
        unique_fields=["player"],
        update_fields=["last_opponent", "no_shows", "wait_until", "played_at"],
    )


def _absent_seat(match: Match) -> int | None:
    """Calling a game off, or resigning it, keeps nobody waiting."""
    if match.reason not in ("timeout", "abandoned"):
        return None
    if match.round and match.loser is None:
        # A rematch can be accepted just as its sender's line drops.
        return None
    if match.ended_by is not None or match.loser is None:
        return match.ended_by
    now = service_clock.now()
    gone_for = now - absences_from(match, now).get(match.loser, now)
    return match.loser if gone_for >= WALKED_OUT_AFTER_MS else None
