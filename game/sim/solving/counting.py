"""What counting says of a position with two pens: sometimes the answer, and else what to try first.

`sides` is `Search.other_sides`. `may_draw` has bit 0 set if a full board suits the player to move,
and bit 1 if it suits the other.
"""

from game.sim.kernel import Masks, inlined
from game.sim.lines import count_bits, lowest_bit

UNKNOWN, FAILS, SUCCEEDS = 0, 1, 2


@inlined
def _poisoned_by(sides: Masks, owned: int, line: int) -> int:
    poison = 0
    for index in range(sides.shape[1]):
        missing = sides[line, index] & ~owned
        poison |= 0 if missing & missing - 1 else missing
    return poison


@inlined
def _promise(shapes: Masks, owned: int, barred: int) -> int:
    """The shapes that can still be made, each counting double for every side that is owned."""
    promise = 0
    for index in range(len(shapes)):
        promise += 0 if shapes[index] & barred else 1 << count_bits(shapes[index] & owned)
    return promise


@inlined
def _most_lines(sides: Masks, owned: int, safe: int) -> int:
    """No fewer than a player can still draw: of lines that poison each other, only one counts."""
    most = 0
    while safe:
        most += 1
        rivals = safe
        while rivals:
            line = lowest_bit(rivals)
            safe ^= 1 << line
            rivals &= safe & _poisoned_by(sides, owned, line)
    return most


@inlined
def _sure_halves(sides: Masks, owned: int, safe: int, their_safe: int) -> int:
    """Picks lines that can all be drawn together, and counts them in halves.

    One that is safe for both counts a half, since the other player may take every second one.
    """
    halves = 0
    while safe:
        private = safe & ~their_safe
        line = lowest_bit(private or safe)
        halves += 2 if private else 1
        safe &= ~(1 << line | _poisoned_by(sides, owned, line))
        owned |= 1 << line
    return halves


@inlined
def judge_avoiding(
    sides: Masks, own: int, theirs: int, safe: int, their_safe: int, may_draw: int
) -> int:
    """By whether one player is sure to outlast the other, or the board."""
    free_count = len(sides) - count_bits(own | theirs)
    turns, their_turns = (free_count + 1) // 2, free_count // 2
    most, their_most = _most_lines(sides, own, safe), _most_lines(sides, theirs, their_safe)
    if their_most < their_turns or may_draw & 1:
        needed = min(their_most + 1, turns)
        if most >= needed and (_sure_halves(sides, own, safe, their_safe) + 1) // 2 >= needed:
            return SUCCEEDS
    if most < turns or may_draw & 2:
        needed = min(most, their_turns)
        if their_most >= needed and _sure_halves(sides, theirs, their_safe, safe) // 2 >= needed:
            return FAILS
    return UNKNOWN


@inlined
def judge_making(shapes: Masks, own: int, theirs: int, threats: int, may_draw: int) -> int:
    """By a double threat, or by the bound of Erdős and Selfridge below which a blocker holds."""
    if threats & threats - 1:
        return FAILS
    whole_shape = 1 << count_bits(shapes[0])
    if may_draw & 1 and _promise(shapes, theirs, own) < whole_shape:
        return SUCCEEDS
    if may_draw & 2 and 2 * _promise(shapes, own, theirs) < whole_shape:
        return FAILS
    return UNKNOWN


@inlined
def merit_avoiding(
    sides: Masks, line: int, own: int, theirs: int, safe: int, their_safe: int
) -> int:
    """First what is safe for both, then what spoils least of one's own and costs the other most.

    The weights are those that proved the boards of seven to nine dots in fewest visits.
    """
    merit = -16 * count_bits(_poisoned_by(sides, own, line) & safe)
    merit -= 3 * _promise(sides[line], own, ~(own | safe))
    if their_safe >> line & 1:
        merit += 128 - 2 * _promise(sides[line], theirs, ~(theirs | their_safe))
    return merit


@inlined
def merit_making(sides: Masks, line: int, own: int, theirs: int) -> int:
    return _promise(sides[line], own, theirs) + _promise(sides[line], theirs, own)
