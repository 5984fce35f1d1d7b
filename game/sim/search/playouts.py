"""Judging a move by playing the game out many times with counting players.

A board is an array `[plane, colour, dot]` of masks of dots: the plane `JOINED` holds the
dots joined to that dot in that colour, and `SAFE` those that could be without losing.
"""

import numpy as np

from game.sim.kernel import Masks, kernel
from game.sim.lines import count_bits, lowest_bit
from game.sim.position import Move, Position

JOINED, SAFE = 0, 1
SURVIVAL_SCORE = 4
"""What not losing a playout is worth, in spare safe lines."""


def board_of(position: Position) -> Masks:
    variant = position.variant
    safe = [[0] * variant.dots for _ in range(variant.colours)]
    for colour, masks in enumerate(safe):
        for a, b in variant.lines_in(position.safe(colour)):
            masks[a] |= 1 << b
            masks[b] |= 1 << a
    return np.array([position.neighbours, safe], dtype=np.int64)


class Simulator:
    """Playouts from one position, in a variant where each seat owns a colour."""

    def __init__(self, position: Position) -> None:
        self._board = board_of(position)
        self._scratch = self._board.copy()
        self._shape_size = position.variant.shape.dots

    def leads(self, moves: list[Move]) -> dict[Move, int]:
        """How the counting player rates each safe move: higher is better."""
        # One call for all: after each, a thread may wait milliseconds to get the GIL back.
        leads = np.zeros(len(moves), dtype=np.int64)
        fill_leads(self._board, self._shape_size, np.array(moves, dtype=np.int64), leads)
        return dict(zip(moves, leads.tolist(), strict=True))

    def total_score(self, move: Move, games: int, seed: int) -> int:
        return total_score(self._board, self._scratch, self._shape_size, move, games, seed)


@kernel
def _poisoned_ends(board: Masks, shape_size: int, a: int, b: int, colour: int) -> tuple[int, int]:
    """The dots whose safe lines to `a`, and to `b`, turn to poison once `a`–`b` is drawn."""
    beside_a, beside_b = board[JOINED, colour, a], board[JOINED, colour, b]
    if shape_size == 4:
        apexes = beside_a & beside_b
        beside_an_apex = 0
        while apexes:
            beside_an_apex |= board[JOINED, colour, lowest_bit(apexes)]
            apexes &= apexes - 1
        beside_a &= beside_an_apex
        beside_b &= beside_an_apex
    return beside_b & board[SAFE, colour, a], beside_a & board[SAFE, colour, b]


@kernel
def _apexes(board: Masks, a: int, b: int, colour: int) -> int:
    """The dots joined to both ends of a safe line, which poisons every line among them.

    Where triangles lose there are none.
    """
    apexes: int = board[JOINED, colour, a] & board[JOINED, colour, b]
    return apexes


@kernel
def _forbid(board: Masks, colour: int, dot: int, others: int) -> None:
    board[SAFE, colour, dot] &= ~others
    while others:
        board[SAFE, colour, lowest_bit(others)] &= ~(1 << dot)
        others &= others - 1


@kernel
def draw(board: Masks, shape_size: int, a: int, b: int, colour: int) -> None:
    """Draws a safe line."""
    from_a, from_b = _poisoned_ends(board, shape_size, a, b, colour)
    _forbid(board, colour, a, from_a)
    _forbid(board, colour, b, from_b)
    apexes = _apexes(board, a, b, colour)
    while apexes:
        apex = lowest_bit(apexes)
        apexes &= apexes - 1
        _forbid(board, colour, apex, apexes)
    for each in range(board.shape[1]):
        _forbid(board, each, a, 1 << b)
    board[JOINED, colour, a] |= 1 << b
    board[JOINED, colour, b] |= 1 << a


@kernel
def _lead_gained(board: Masks, shape_size: int, a: int, b: int, colour: int) -> int:
    """The change, up to a constant, in the measure of `counting_candidates`."""
    from_a, from_b = _poisoned_ends(board, shape_size, a, b, colour)
    poisoned = count_bits(from_a) + count_bits(from_b)
    apexes = _apexes(board, a, b, colour)
    while apexes:
        apex = lowest_bit(apexes)
        apexes &= apexes - 1
        poisoned += count_bits(board[SAFE, colour, apex] & apexes)
    seats: int = board.shape[1]
    denied: int = (board[SAFE, 0, a] >> b & 1) + (board[SAFE, 1, a] >> b & 1)
    if seats == 3:
        denied += board[SAFE, 2, a] >> b & 1
    return denied - poisoned * (seats - 1)


@kernel
def fill_leads(board: Masks, shape_size: int, moves: Masks, leads: Masks) -> None:
    for row in range(len(moves)):
        leads[row] = _lead_gained(board, shape_size, moves[row, 0], moves[row, 1], moves[row, 2])


@kernel
def _next_random(state: int) -> int:
    """A 32-bit linear congruential generator, whose high bits are enough to break ties."""
    return (state * 1664525 + 1013904223) & 0xFFFFFFFF


@kernel
def counting_line(board: Masks, shape_size: int, colour: int, noise: int) -> tuple[int, int, int]:
    """The counting player's line, or -1 twice if none is safe, and the next `noise`."""
    best = -1 << 62
    line = -1, -1
    for a in range(board.shape[2]):
        ends = board[SAFE, colour, a] & -2 << a
        while ends:
            b = lowest_bit(ends)
            ends &= ends - 1
            noise = _next_random(noise)
            merit = _lead_gained(board, shape_size, a, b, colour) << 32 | noise
            if merit > best:
                best, line = merit, (a, b)
    return line[0], line[1], noise


@kernel
def _safe_lines(board: Masks, colour: int) -> int:
    ends = 0
    for dot in range(board.shape[2]):
        ends += count_bits(board[SAFE, colour, dot])
    return ends // 2


@kernel
def _final_score(board: Masks, seat: int, loser: int) -> int:
    """The margin counts too, so that moves still differ when all of them win or all lose."""
    if loser != seat:
        return SURVIVAL_SCORE + _safe_lines(board, seat)
    closest = 1 << 62
    for other in range(board.shape[1]):
        if other != seat:
            closest = min(closest, _safe_lines(board, other))
    return -closest


@kernel
def _copy(source: Masks, target: Masks) -> None:
    for index in range(source.size):
        target.flat[index] = source.flat[index]


@kernel
def total_score(
    start: Masks, board: Masks, shape_size: int, move: Move, games: int, noise: int
) -> int:
    """The mover's scores, summed over playouts that begin with `move`. Overwrites `board`."""
    total = 0
    for _ in range(games):
        _copy(start, board)
        a, b, colour = move
        while a >= 0:
            draw(board, shape_size, a, b, colour)
            colour = (colour + 1) % board.shape[1]
            a, b, noise = counting_line(board, shape_size, colour, noise)
        total += _final_score(board, move[2], colour)
    return total
