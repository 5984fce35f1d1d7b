"""The finisher's step for events: the standings change with the game that changed them."""

from typing import Any

from game.events.actions.change import update_members
from game.events.formats import format_of
from game.models import Member
from game.referee.match import Match


def record_result(match: Match) -> None:
    code = match.terms.event
    if code is None:
        return
    seated = Member.objects.filter(event=code, game=match.id).select_related("event")
    for member in seated.order_by("pk"):
        changes: dict[str, Any] = {"game": "", "last_game": match.id}
        if match.next_id:
            # The pairing is a match, in whose next game the other one starts.
            changes.update(game=match.next_id, seat=1 - member.seat)
        if member.seat == match.ended_by:
            changes["is_paused"] = True
        if member.seat == match.loser:
            changes.update(losses=member.losses + 1, wins_in_a_row=0)
        elif match.loser is not None:
            won = format_of(member.event).points_for_win(member.wins_in_a_row)
            changes.update(
                wins=member.wins + 1,
                points=member.points + won,
                wins_in_a_row=member.wins_in_a_row + 1,
            )
        update_members(code, Member.objects.filter(pk=member.pk), **changes)
