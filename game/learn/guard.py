"""What every answer from the solver passes first."""

from collections.abc import Sequence

from django.http import HttpRequest

from game import limits
from game.common.shared_limits import spend_shared
from game.learn.queries.finale import finale_games
from game.play.actions.change import change_game
from game.play.queries.fair_play import GUARDED_FROM_PLY, FairPlay
from game.play.queries.games import as_matches
from game.players.actor import current_player_id
from game.referee.turns import note_hint
from game.sim.position import Position
from game.sim.solver import class_of, following_classes
from game.sim.variants import CLASSIC


def spend_analysis(request: HttpRequest) -> None:
    spend_shared(request, limits.ANALYSES_PER_BROWSER, limits.ANALYSES_PER_ADDRESS)


def require_fair_play(request: HttpRequest, *positions: Position) -> None:
    player = current_player_id(request)
    FairPlay(player, positions[0].variant).require(*positions)
    note_help(player, positions)


def note_help(player: int | None, positions: Sequence[Position]) -> None:
    """Practice is never refused the solver, but for the finale that is as good as a hint."""
    if player is None or positions[0].variant is not CLASSIC:
        return
    for match in as_matches(finale_games(player).filter(finished_at=None)):
        at_stake = {class_of(match.position), *following_classes(match.position)}
        is_helped = not at_stake.isdisjoint(map(class_of, positions))
        if is_helped and match.position.ply >= GUARDED_FROM_PLY:
            change_game(match.id, note_hint, known=match)
