"""Every way for a match to end. They all go through `end`."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee import clocks
from game.referee.match import OPEN_SEAT, Match, Reason, new_game_id

CLAIM_AFTER_MS = 60_000
DESERTED_AFTER_MS = 3_600_000
INVITATION_LASTS_MS = 86_400_000
AI_OVERDUE_AFTER_MS = 2_000

Absences = Mapping[int, int]
"""For each person's seat with no open socket, since when."""


def end(match: Match, now: int, reason: Reason, loser: int | None = None) -> Match:
    """Finishes the match with a loser, or aborts it without one."""
    require_unfinished(match)
    return match._replace(
        status="aborted" if loser is None else "finished",
        reason=reason,
        loser=loser,
        clocks=clocks.clocks_at(match, now),
        next_id=new_game_id() if match.mode == "streak" and loser == 1 else None,
    )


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
    """Cancels an invitation, gives up a seat in one, or calls off a game before one's move."""
    seat = _friend_seat(match, player)
    if match.status == "waiting" and seat != match.host:
        return match._replace(seats=(*match.seats[:seat], OPEN_SEAT, *match.seats[seat + 1 :]))
    if match.has_moved(seat):
        raise Refusal("not_allowed", _("You have already moved. You can resign instead."))
    return end(match, now, "called_off")


def claim(match: Match, now: int, *, player: int | None, absences: Absences) -> Match:
    """Ends the match against an opponent who has been gone for a minute."""
    seat = _friend_seat(match, player)
    gone = {
        other: since
        for other, since in absences.items()
        if other != seat and now - since >= CLAIM_AFTER_MS
    }
    if match.status != "playing" or not gone:
        raise Refusal("not_allowed", _("You can claim once an opponent has been gone a minute."))
    return _abandon(match, now, gone)


def end_if_deserted(match: Match, now: int, *, absences: Absences) -> Match:
    if match.mode != "friend" or match.status != "playing":
        return match
    if any(now - absences.get(seat, now) < DESERTED_AFTER_MS for seat in match.people):
        return match
    return _abandon(match, now, absences)


def _abandon(match: Match, now: int, gone: Absences) -> Match:
    """Whoever left first loses, unless the game had not properly begun."""
    begun = match.has_moved(match.variant.seats - 1)
    return end(match, now, "abandoned", min(gone, key=gone.__getitem__) if begun else None)


def _friend_seat(match: Match, player: int | None) -> int:
    seat = match.require_seats(player)[0]
    if match.mode != "friend":
        raise Refusal("not_allowed", _("Only friend games can end that way. You can resign."))
    require_unfinished(match)
    return seat


def settle(match: Match, now: int) -> Match:
    """Applies what time alone has decided; returns the same object if that is nothing."""
    if match.status == "waiting" and now >= match.waiting_since + INVITATION_LASTS_MS:
        return end(match, now, "expired")
    flag = clocks.flag_falls_at(match)
    if flag is not None and now >= flag:
        return end(match, now, "timeout", match.turn)
    return match


def next_due(match: Match, now: int) -> int | None:
    """When the sweep should look at the match if nobody touches it first."""
    if match.status == "waiting":
        return match.waiting_since + INVITATION_LASTS_MS
    if match.ai_to_move:
        return now + AI_OVERDUE_AFTER_MS
    if match.status == "playing" and match.mode == "friend":
        look_for_deserters = now + DESERTED_AFTER_MS // 6
        return min(look_for_deserters, clocks.flag_falls_at(match) or look_for_deserters)
    return None
