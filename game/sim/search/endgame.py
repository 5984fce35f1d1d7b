"""The exact endgame of every large board.

Poison never turns safe again, so the rest of a game is played among today's safe moves,
and the first seat left without one loses. Each move gets a bit, and the board is reduced
to the sets of moves that cannot all be played.
"""

from typing import NamedTuple

import numpy as np

from game.sim.kernel import Masks, kernel
from game.sim.lines import bits, count_bits, lowest_bit
from game.sim.position import Move, Position
from game.sim.shapes import placings

MAX_MOVES = 62
"""The most safe moves, over all colours, that fit the masks."""
MAX_TABLE_BITS = 17

UNKNOWN, SURVIVES, LOSES = 0, 1, 2
"""With three seats, `SURVIVES` holds even if the other two join forces."""


class Search(NamedTuple):
    seat: int
    """Whose survival is in question."""
    playable: Masks
    """For each seat, the moves in its colours."""
    clashes: Masks
    """For each move, itself and the moves that it rules out unaided."""
    shapes: Masks
    """The sets of three or more moves that together complete a shape."""
    table: Masks
    """Solved positions, as rows of live moves, played moves, turn and outcome."""
    nodes_left: Masks
    """One counter, in an array so that the kernels can change it."""


def moves_left(position: Position) -> int:
    """The safe moves of every colour."""
    return sum(position.safe(colour).bit_count() for colour in range(position.variant.colours))


class Endgame:
    """Solves one position with at most `MAX_MOVES` moves left, remembering what it proves."""

    def __init__(self, position: Position) -> None:
        variant = position.variant
        moves = [
            (a, b, colour)
            for colour in range(variant.colours)
            for a, b in variant.lines_in(position.safe(colour))
        ]
        if len(moves) > MAX_MOVES:
            raise ValueError(f"{len(moves)} safe moves are too many for an endgame")
        self._index = {move: index for index, move in enumerate(moves)}
        playable = [
            self._mask([move for move in moves if variant.shares_colours or move[2] == seat])
            for seat in range(variant.seats)
        ]
        clashes = [self._mask([(a, b, c) for c in range(variant.colours)]) for a, b, _ in moves]
        shapes = set()
        for shape in map(self._mask, _open_shapes(position)):
            if shape.bit_count() > 2:
                shapes.add(shape)
            else:
                for index in bits(shape):
                    clashes[index] |= shape
        self._search = Search(
            position.turn,
            np.array(playable, dtype=np.int64),
            np.array(clashes, dtype=np.int64),
            np.array(list(shapes), dtype=np.int64),
            table=np.zeros((1 << min(len(moves), MAX_TABLE_BITS), 4), dtype=np.int64),
            nodes_left=np.zeros(1, dtype=np.int64),
        )

    def outcome(self, move: Move, nodes: int) -> int:
        """What a safe move brings the mover. After `UNKNOWN`, asking again gets further."""
        self._search.nodes_left[0] = nodes
        everything = (1 << len(self._index)) - 1
        return solve_after(self._search, everything, 0, self._search.seat, self._index[move])

    def _mask(self, moves: list[Move]) -> int:
        return sum(1 << self._index[move] for move in moves if move in self._index)


def _open_shapes(position: Position) -> list[list[Move]]:
    """The missing sides of each shape that lacks only safe lines."""
    variant = position.variant
    missing = []
    for colour, owned in enumerate(position.owned):
        barred = variant.all_lines & ~(owned | position.safe(colour))
        for _, shape in placings(variant.shape, variant.dots):
            if not shape & barred:
                missing.append([(a, b, colour) for a, b in variant.lines_in(shape & ~owned)])
    return missing


@kernel
def _after(search: Search, live: int, played: int, move: int) -> tuple[int, int, int]:
    """The live moves, the played ones that still matter, and the moves in open shapes."""
    played |= 1 << move
    live &= ~search.clashes[move]
    for shape in search.shapes:
        missing = shape & ~played
        if not missing & missing - 1:
            live &= ~missing
    entangled = 0
    for shape in search.shapes:
        if not shape & ~(live | played):
            entangled |= shape
    return live, played & entangled, entangled


@kernel
def _distinct_moves(search: Search, live: int, entangled: int, turn: int) -> int:
    """The mover's live moves. Those that affect no other are alike, so one stands for all."""
    moves: int = live & search.playable[turn]
    lone = 0
    rest = moves & ~entangled
    while rest:
        bit = rest & -rest
        rest ^= bit
        if search.clashes[lowest_bit(bit)] & live == bit:
            lone |= bit
    return moves & ~(lone & lone - 1)


@kernel
def _most_forcing(search: Search, live: int, moves: int, turn: int) -> int:
    """The move that rules out most of what others could play, and least of the mover's own."""
    private = search.playable[turn] & ~search.playable[turn - 1]
    best, best_merit = 0, -MAX_MOVES
    while moves:
        move = lowest_bit(moves)
        moves &= moves - 1
        gone = search.clashes[move] & live
        merit = count_bits(gone & ~private) - count_bits(gone & private)
        if merit > best_merit:
            best, best_merit = move, merit
    return best


@kernel
def _table_row(search: Search, live: int, played: int, turn: int) -> int:
    mixed = np.uint64(live ^ played >> 1) + np.uint64(turn)
    mixed = (mixed ^ mixed >> np.uint64(31)) * np.uint64(0x9E3779B97F4A7C15)
    return int(np.int64(mixed >> np.uint64(40))) & len(search.table) - 1


@kernel
def solve_after(search: Search, live: int, played: int, mover: int, move: int) -> int:
    """The outcome for `search.seat` once `mover` has played `move`."""
    live, played, entangled = _after(search, live, played, move)
    turn = (mover + 1) % len(search.playable)
    wanted, outcome = (SURVIVES, LOSES) if turn == search.seat else (LOSES, SURVIVES)
    if not live & search.playable[turn]:
        return outcome
    row = search.table[_table_row(search, live, played, turn)]
    if row[0] == live and row[1] == played and row[2] == turn:
        return int(row[3])
    if search.nodes_left[0] <= 0:
        return UNKNOWN
    search.nodes_left[0] -= 1

    untried = _distinct_moves(search, live, entangled, turn)
    while untried and outcome != wanted:
        reply = _most_forcing(search, live, untried, turn)
        untried ^= 1 << reply
        outcome = solve_after(search, live, played, turn, reply)
        if outcome == UNKNOWN:
            return UNKNOWN
    row[0], row[1], row[2], row[3] = live, played, turn, outcome
    return outcome
