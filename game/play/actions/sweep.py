"""Settling what is owed in games that nobody is touching."""

from game.live.clock import service_clock
from game.live.news import GameStored, tell_after_commit
from game.live.presence import absences_from
from game.models import Game
from game.play.actions.change import change_game
from game.referee import endings, holds, offers
from game.referee.match import Match


def sweep_game(game_id: str) -> Match:
    """Settles a game that has come due, and says when to look at it next."""
    match = change_game(game_id, _apply_absences)
    unchanged = Game.objects.filter(pk=game_id, revision=match.revision)
    unchanged.update(due_at=endings.next_due(match, service_clock.now()))
    if match.ai_to_move:
        # Whichever process was thinking has failed, so this one takes over.
        tell_after_commit(GameStored(match))
    return match


def _apply_absences(match: Match, now: int) -> Match:
    absences = absences_from(match, now)
    if match.is_over:
        return offers.lapse_rematch(
            match, now, absences=absences, after_ms=offers.TIME_TO_RELOAD_MS
        )
    if match.terms.holds:
        return holds.follow_absences(match, now, absences=absences)
    return endings.end_if_deserted(match, now, absences=absences)
