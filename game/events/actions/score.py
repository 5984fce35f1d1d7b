"""The finisher's step for events: the standings change with the game that changed them."""

from typing import Any

from game.events.actions.change import update_members
from game.events.rules import points_for_win
from game.models import Member
from game.referee.match import Match


def record_result(match: Match) -> None:
    code = match.terms.event
    if code is None:
        return
    for member in Member.objects.filter(event=code, game=match.id).order_by("pk"):
        changes: dict[str, Any] = {"game": "", "last_game": match.id}
        if member.seat == match.ended_by:
            changes["is_paused"] = True
        if member.seat == match.loser:
            changes.update(losses=member.losses + 1, wins_in_a_row=0)
        elif match.loser is not None:
            won = points_for_win(in_class=match.terms.private, wins_in_a_row=member.wins_in_a_row)
            changes.update(
                wins=member.wins + 1,
                points=member.points + won,
                wins_in_a_row=member.wins_in_a_row + 1,
            )
        update_members(code, Member.objects.filter(pk=member.pk), **changes)
