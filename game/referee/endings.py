"""Every way for a game to end. They all go through `end`."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee import clocks, series
from game.referee.match import OPEN_SEAT, Match, Reason, new_game_id

DESERTED_AFTER_MS = 3_600_000
AI_OVERDUE_AFTER_MS = 2_000

_LOOK_FOR_DESERTERS_MS = DESERTED_AFTER_MS // 6
_LOOK_FOR_LEAVERS_MS = 4_000
_LOOK_FOR_RETURN_MS = 1_500

Absences = Mapping[int, int]
"""For each person's seat that is not connected, since when."""


def end(
    match: Match, now: int, reason: Reason, loser: int | None = None, *, by: int | None = None
) -> Match:
    """Finishes the game with a loser or a full board, or else aborts it."""
    require_unfinished(match)
    ended = match._replace(
        status="aborted" if loser is None and reason != "full" else "finished",
        reason=reason,
        loser=loser,
        ended_by=by,
        clocks=clocks.clocks_at(match, now),
        offers=(),
        is_paused=False,
        held_for=None,
        unseen=(),
    )
    if series.goes_on_after(ended):
        return ended._replace(next_id=new_game_id())
    drew_last = match.variant.seat_at(match.position.ply - 1)
    causes = {"closed": drew_last, "full": drew_last, "resigned": loser, "called_off": by}
    cause = causes.get(reason)
    return ended.with_news_for(seat for seat in match.people if seat != cause)


def require_unfinished(match: Match) -> None:
    if match.is_over:
        raise Refusal("game_over")


def resign(match: Match, now: int, *, player: int | None) -> Match:
    seats = match.require_seats(player)
    if match.status == "waiting":
        return abort(match, now, player=player)
    turn = match.position.turn
    return end(match, now, "resigned", turn if turn in seats else seats[0])


def abort(match: Match, now: int, *, player: int | None) -> Match:
    """Cancels an invitation, gives up a seat in one, or calls off a game not yet under way."""
    seat = _seat_that_may_end(match, player, match.terms.call_off)
    if match.status == "waiting" and seat != match.host:
        return match._replace(seats=(*match.seats[:seat], OPEN_SEAT, *match.seats[seat + 1 :]))
    if not match.is_opening:
        raise Refusal("not_allowed", _("Everyone has moved already. You can resign instead."))
    return end(match, now, "called_off", by=seat)


def stop(match: Match, now: int, *, reason: Reason) -> Match:
    """Ends it from outside. A streak game counts as lost, so that this gives no way out."""
    return end(match, now, reason, 0 if match.terms.streak else None)


def claim(match: Match, now: int, *, player: int | None, absences: Absences) -> Match:
    """Ends the game against an opponent who has been gone too long."""
    seat = _seat_that_may_end(match, player, match.terms.claims)
    gone = {other: since for other, since in long_gone(match, now, absences) if other != seat}
    if not gone:
        raise Refusal("not_allowed", _("Your opponent has not been gone for long enough."))
    return _abandon(match, now, gone)


def end_if_deserted(match: Match, now: int, *, absences: Absences) -> Match:
    if not (match.terms.claims and match.is_running):
        return match
    if match.terms.claims_itself:
        # Until everyone has moved, the deadline for first moves does this job.
        gone = {} if match.is_opening else dict(long_gone(match, now, absences))
        return _abandon(match, now, gone) if gone else match
    if any(now - absences.get(seat, now) < DESERTED_AFTER_MS for seat in match.people):
        return match
    return _abandon(match, now, absences)


def long_gone(match: Match, now: int, absences: Absences) -> list[tuple[int, int]]:
    patience = match.terms.claim_after_ms
    if patience is None or not match.is_running:
        return []
    return [(seat, since) for seat, since in absences.items() if now - since >= patience]


def _abandon(match: Match, now: int, gone: Absences) -> Match:
    """Whoever left first loses, unless the game had not properly begun."""
    leaver = min(gone, key=gone.__getitem__)
    counts = match.has_moved(match.variant.seats - 1) or match.terms.first_move_forfeits
    return end(match, now, "abandoned", leaver if counts else None, by=leaver)


def _seat_that_may_end(match: Match, player: int | None, terms_allow: bool) -> int:
    seat = match.require_seats(player)[0]
    if not terms_allow:
        raise Refusal("not_allowed", _("This game cannot end that way. You can resign."))
    require_unfinished(match)
    return seat


def settle(match: Match, now: int) -> Match:
    """Applies what time alone has decided; returns the same object if that is nothing."""
    if match.status == "waiting" and now >= match.waiting_since + match.terms.invitation_ms:
        return end(match, now, "expired")
    deadline = clocks.deadline(match)
    if deadline is None or now < deadline:
        return match
    if not match.is_opening:
        return end(match, now, "timeout", match.turn)
    loser = match.turn if match.terms.first_move_forfeits else None
    return end(match, now, "timeout", loser, by=match.turn)


def next_due(match: Match, now: int) -> int | None:
    """When the sweep should look at the game if nobody touches it first."""
    terms = match.terms
    if match.status == "waiting":
        return match.waiting_since + terms.invitation_ms
    if terms.rematch_lapses and match.offering("rematch") and not match.next_id:
        return now + _LOOK_FOR_LEAVERS_MS
    if match.ai_to_move:
        return now + AI_OVERDUE_AFTER_MS
    deadline = clocks.deadline(match)
    if match.held_for is not None and not match.is_paused:
        return now + _LOOK_FOR_RETURN_MS
    if terms.claim_after_ms is None or not match.is_running:
        return deadline
    is_prompt = terms.claims_itself or terms.holds
    next_look = now + (_LOOK_FOR_LEAVERS_MS if is_prompt else _LOOK_FOR_DESERTERS_MS)
    return min(next_look, deadline or next_look)
