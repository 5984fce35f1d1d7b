"""How `hard` plays the boards of eight dots that have no table."""

from collections import deque
from functools import cache
from math import inf
from random import Random
from time import monotonic

from game.sim.opponents import medium_candidates, medium_merit
from game.sim.position import Move, Position
from game.sim.solving.prover import Prover, Question
from game.sim.solving.results import Outcome
from game.sim.symmetry import class_of, following_classes
from game.sim.variants import Variant

MEMORY_BYTES = 4 << 20
"""For each of the six boards, and shared by all of its games."""
VISITS_PER_SLICE = 20_000
VISITS_IN_TIME = 200_000
VISITS_TO_THE_END = 20_000_000
"""A bound that no position has come near, where the search runs to the end."""
_VISITS_PER_LINE = 2_000


@cache
def prover_for(variant: Variant) -> Prover:
    return Prover(variant, MEMORY_BYTES)


def searched_move(position: Position, rng: Random, deadline: float) -> Move:
    """A safe line that is proved to win, or else to draw, or else the best try.

    Triangles and squares take so little search that it runs to the end, whatever the time.
    """
    variant, mover = position.variant, position.turn
    prover = prover_for(variant)
    following = dict(zip(position.safe_moves(), following_classes(position), strict=True))
    moves = rng.sample(list(following), len(following))
    moves.sort(key=lambda move: medium_merit(position, move), reverse=True)
    first_of_class: dict[int, Move] = {}
    distinct = [move for move in moves if first_of_class.setdefault(following[move], move) == move]

    visits = VISITS_IN_TIME if variant.can_be_drawn else VISITS_TO_THE_END
    for may_draw in (1 - mover, mover) if variant.can_be_drawn else (mover,):
        until = (monotonic() + deadline) / 2 if variant.can_be_drawn else inf
        if _answer(prover.ask(class_of(position), may_draw), visits, until):
            replies = {move: prover.ask(following[move], may_draw) for move in distinct}
            if proved := _first_to_fail(replies, visits):
                return proved
    if not variant.can_be_drawn:
        return _trap(position, distinct, rng, deadline) or moves[0]
    lasting = (
        move for move in distinct if not prover.ask(following[move], mover).answer(_VISITS_PER_LINE)
    )
    return next(lasting, moves[0])


def outcome_for(seat: int, position: Position) -> Outcome | None:
    """With perfect play from an unfinished position. None if the search does not prove it."""
    variant, key = position.variant, class_of(position)
    visits = VISITS_PER_SLICE if variant.can_be_drawn else VISITS_TO_THE_END

    def succeeds(may_draw: int) -> bool | None:
        answer = _answer(prover_for(variant).ask(key, may_draw), visits, inf)
        return None if answer is None else answer == (seat == position.turn)

    if wins := succeeds(may_draw=1 - seat):
        return "win"
    holds = succeeds(may_draw=seat) if variant.can_be_drawn else wins
    if holds is False:
        return "loss"
    return "draw" if holds and wins is False else None


def _trap(position: Position, moves: list[Move], rng: Random, deadline: float) -> Move | None:
    """In a lost position, a line to which a reply of `medium`'s would throw the win away."""
    prover, visits = prover_for(position.variant), VISITS_IN_TIME
    for move in moves:
        if visits <= 0 or monotonic() >= deadline:
            break
        after = position.play(*move)
        replied = after.play(*rng.choice(medium_candidates(after)))
        if not replied.is_over:
            question = prover.ask(class_of(replied), position.turn)
            if _answer(question, visits, deadline):
                return move
            visits -= question.visits
    return None


def _answer(question: Question, visits: int, deadline: float) -> bool | None:
    answer = question.answer(_VISITS_PER_LINE)
    while answer is None and question.visits < visits and monotonic() < deadline:
        answer = question.answer(VISITS_PER_SLICE)
    return answer


def _first_to_fail(replies: dict[Move, Question], visits: int) -> Move | None:
    """Takes them by turns, since the one that has just been proved is nearly always remembered."""
    unsettled = deque(replies.items())
    while unsettled and visits > 0:
        move, question = unsettled.popleft()
        allowed = min(question.visits + 1, VISITS_PER_SLICE) * 2
        answer = question.answer(allowed)
        if answer is None:
            unsettled.append((move, question))
        elif not answer:
            return move
        visits -= allowed
    return None
