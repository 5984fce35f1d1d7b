"""A tournament's game for which neither player came. Only the starter's time runs out."""

from game.events.actions.games import mark_void
from game.live.clock import service_clock
from game.live.presence import presence_in
from game.models import Fixture, Game, Member
from game.referee.match import Match

_SEEN_JUST_BEFORE_MS = 2_000
"""A player who only polls is noted once a second, so perhaps just before the game began."""


def note_absences(match: Match, members: list[Member]) -> set[int | None]:
    """The seats that left the game or missed it. If both missed it, both forfeit."""
    is_missed = match.reason == "timeout" and match.position.ply == 0 and match.round == 0
    second = next((member for member in members if member.seat == 1), None)
    # Over days nobody is expected before their turn.
    if not is_missed or match.terms.days or second is None or _has_come(match, second):
        return {match.ended_by}
    mark_void(Game.objects.filter(pk=match.id))
    fixture = Fixture.objects.filter(pairings__first_game=match.id)
    fixture.update(first_is_absent=True, second_is_absent=True)
    return {0, 1}


def _has_come(match: Match, member: Member) -> bool:
    """To the game, or to the tournament since the game began."""
    presence = presence_in([match.id, member.event_id], service_clock.now())
    game, event = presence[match.id], presence[member.event_id]
    left_at = event.left_at.get(member.pk, 0)
    was_there = member.pk in event.online or left_at >= match.waiting_since - _SEEN_JUST_BEFORE_MS
    return was_there or member.seat in game.online or member.seat in game.left_at
