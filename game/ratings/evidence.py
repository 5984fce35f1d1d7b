"""What moderators are told about a rated game. Nothing here queries."""

import hashlib

from game.sim.position import Position


def shape_of(game: Position) -> str:
    """Equal for games that are the same move for move, once dots and shared colours are renamed.

    A dot is described by the plies that touch it, and a colour by the ply that first used it.
    """
    touching: list[list[int]] = [[] for _ in range(game.variant.dots)]
    colours = [colour for _a, _b, colour in game.moves]
    for ply, (a, b, _colour) in enumerate(game.moves):
        touching[a].append(ply)
        touching[b].append(ply)
    described = repr((game.variant.id, sorted(touching), [*map(colours.index, colours)]))
    return hashlib.sha256(described.encode()).hexdigest()[:12]


def is_short(game: Position) -> bool:
    """Under half the board's lines: honest play, even at random, nearly always lasts longer."""
    return game.ply < len(game.variant.lines) // 2
