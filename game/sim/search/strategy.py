"""How the searching levels spend their work.

Kernels run without the GIL, for a few milliseconds at a time; the clock is read in between.
"""

from collections import deque
from math import inf
from random import Random
from time import monotonic

from game.sim.position import Move, Position
from game.sim.search.endgame import SURVIVES, UNKNOWN, Endgame, moves_left
from game.sim.search.playouts import Simulator

SHORT_ENDGAME_MOVES = 15
ENDGAME_MOVES = 40
ENDGAME_SLICES = 40
NODES_PER_SLICE = 5_000

CANDIDATES = 8
PLAYOUTS_PER_SLICE = 12


def short_endgame_move(position: Position, rng: Random) -> Move:
    """Any safe move until `SHORT_ENDGAME_MOVES` are left, and exact play from there."""
    moves = _shuffled_safe_moves(position, rng)
    if moves_left(position) <= SHORT_ENDGAME_MOVES:
        moves = _best_by_proof(position, moves, deadline=inf)
    return moves[0]


def searched_move(position: Position, rng: Random, deadline: float) -> Move:
    """A move proved to win or else the most promising. `deadline` is on the monotonic clock."""
    moves = _shuffled_safe_moves(position, rng)
    is_endgame = moves_left(position) <= ENDGAME_MOVES
    if position.variant.shares_colours:
        if not is_endgame:
            return moves[0]
        # Leaving few moves is quickest to prove; leaving many is hardest for the opponent.
        moves.sort(key=lambda move: moves_left(position.play(*move)))
        return _best_by_proof(position, moves, deadline)[-1]

    simulator = Simulator(position)
    moves.sort(key=simulator.leads(moves).__getitem__, reverse=True)
    if is_endgame:
        # Half of the time is kept for playouts, in case nothing is proved.
        moves = _best_by_proof(position, moves, (monotonic() + deadline) / 2)
    return _best_by_playouts(simulator, moves[:CANDIDATES], rng, deadline)


def _shuffled_safe_moves(position: Position, rng: Random) -> list[Move]:
    moves = position.safe_moves()
    rng.shuffle(moves)
    return moves


def _best_by_proof(position: Position, moves: list[Move], deadline: float) -> list[Move]:
    """One winning move; failing that, those not proved to lose; failing that, all. In order."""
    endgame = Endgame(position)
    unsettled = deque(moves)
    slices = ENDGAME_SLICES
    while unsettled and slices and monotonic() < deadline:
        move = unsettled.popleft()
        outcome = endgame.outcome(move, NODES_PER_SLICE)
        if outcome == SURVIVES:
            return [move]
        if outcome == UNKNOWN:
            unsettled.append(move)
            slices -= 1
    return [move for move in moves if move in unsettled] or moves


def _best_by_playouts(
    simulator: Simulator, moves: list[Move], rng: Random, deadline: float
) -> Move:
    """Successive halving: each round drops the worse half and doubles the playouts of the rest."""
    scores = dict.fromkeys(moves, 0)
    slices = 1
    while len(moves) > 1:
        for _ in range(slices):
            gains = {}
            for move in moves:
                if monotonic() >= deadline:
                    return max(moves, key=scores.__getitem__)
                gains[move] = simulator.total_score(move, PLAYOUTS_PER_SLICE, rng.getrandbits(32))
            # Added only now, so that a cut-off compares moves over equally many playouts.
            scores = {move: scores[move] + gains[move] for move in moves}
        moves = sorted(moves, key=scores.__getitem__, reverse=True)[: (len(moves) + 1) // 2]
        slices *= 2
    return moves[0]
