"""Keeps the site's own solver away from a game that the asker is still playing."""

from game.queries.games import as_matches, games_of
from game.referee.match import Match
from game.refusal import Refusal
from game.sim.position import Position
from game.sim.symmetry import fingerprint

GUARDED_FROM_PLY = 4
"""Shorter openings are shared by so many games that guarding them would shut analysis down."""


def guarding_game(player: int | None, position: Position) -> Match | None:
    """The player's unfinished game that stands at `position`, or one move before it."""
    if player is None:
        return None
    unfinished = games_of(player).filter(
        mode__in=("streak", "friend"), status="playing", variant=position.variant.id
    )
    wanted = fingerprint(position)
    for match in as_matches(unfinished):
        if match.position.ply >= GUARDED_FROM_PLY and any(
            fingerprint(guarded) == wanted
            for guarded in _within_a_turn(match.position, position.ply)
        ):
            return match
    return None


def _within_a_turn(start: Position, ply: int) -> list[Position]:
    """The positions with `ply` lines that `start` is, or reaches in at most one turn."""
    steps = ply - start.ply
    if not 0 <= steps <= start.variant.lines_per_turn:
        return []
    positions = [start]
    for _ in range(steps):
        positions = [each.play(*move) for each in positions for move in each.legal_moves()]
    return positions


def require_fair_play(player: int | None, position: Position) -> None:
    if match := guarding_game(player, position):
        raise Refusal("fair_play", game=match.id, url=f"/g/{match.id}")
