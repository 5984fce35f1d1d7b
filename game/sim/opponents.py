"""The simple and the perfect players. Each picks uniformly from its candidate moves."""

from functools import partial
from operator import attrgetter
from random import Random
from typing import Literal

from game.sim.advice import best_of
from game.sim.position import Move, Position
from game.sim.solver import solver_for
from game.sim.traps import traps

Level = Literal["easy", "medium", "hard"]


def random_candidates(position: Position) -> list[Move]:
    """Any move that wins at once, or else any that does not lose at once, or else any at all."""
    winning = position.closing_moves() if position.variant.goal == "make" else []
    return winning or position.safe_moves() or position.legal_moves()


def _lead(position: Position, move: Move) -> int:
    after, seats = position.play(*move), position.variant.seats
    counts = [after.safe(colour).bit_count() for colour in range(seats)]
    return counts[position.turn] * seats - sum(counts)


def counting_candidates(position: Position) -> list[Move]:
    """The safe moves that leave most own safe lines minus the opponents' (their mean).

    For variants in which each seat owns a colour.
    """
    return best_of(random_candidates(position), partial(_lead, position))


def medium_merit(position: Position, move: Move) -> int:
    """What a careful beginner sees in a move on a small board. Higher is better."""
    variant = position.variant
    if variant.goal == "avoid" and not variant.shares_colours:
        return _lead(position, move)
    after = position.play(*move)
    if variant.goal == "make":
        # Leave the opponent no way to finish and, if there is still a choice, threaten to.
        return bool(after.poison[move[2]]) - 2 * len(after.closing_moves())
    replies = after.safe_moves()
    # With one pen: leave no safe line, or at least no reply that leaves none.
    return -any(not after.play(*reply).safe(0) for reply in replies) if replies else 1


def medium_candidates(position: Position) -> list[Move]:
    return best_of(random_candidates(position), partial(medium_merit, position))


def perfect_candidates(position: Position) -> list[Move]:
    """Every winning move, or else every drawing one, or else those that resist longest."""
    verdicts = solver_for(position.variant).analyse(position)
    best = max(verdicts.values(), key=attrgetter("merit"))
    [colour] = position.colours_to_play
    return [(*line, colour) for line, each in verdicts.items() if each.wins or each == best]


def trapping_candidates(position: Position) -> list[Move]:
    """Every winning move or, in a lost position, the best traps. For the classic rules."""
    is_lost = not solver_for(position.variant).verdict(position).wins
    return (is_lost and traps(position)) or perfect_candidates(position)


def hard_candidates(position: Position) -> list[Move]:
    """Perfect play that makes a shape without delay, and gives the opponent ways to go wrong."""
    variant = position.variant
    if variant.has_classic_rules:
        return trapping_candidates(position)
    solver, moves = solver_for(variant), perfect_candidates(position)

    def share_of_losing_replies(move: Move) -> float:
        after = position.play(*move)
        verdicts = solver.analyse(after)
        replies = [verdicts[reply[:2]] for reply in after.safe_moves()]
        return sum(each.outcome == "loss" for each in replies) / max(1, len(replies))

    if solver.verdict(position).wins:
        verdicts = solver.analyse(position)
        fastest = best_of(moves, lambda move: verdicts[move[:2]].merit)
        return fastest if variant.goal == "make" else moves
    if variant.goal == "make":
        # Against two threats all lines lose alike, but a person would block one.
        moves = best_of(moves, lambda move: -len(position.play(*move).closing_moves()))
    return best_of(moves, share_of_losing_replies)


def looseness(streak: int) -> float:
    """The chance that the streak opponent plays any safe line rather than a perfect one."""
    return 0.9 * 0.9**streak


def streak_move(position: Position, streak: int, rng: Random) -> Move:
    loose = rng.random() < looseness(streak)
    return rng.choice(random_candidates(position) if loose else perfect_candidates(position))


_LEVELS = {"easy": random_candidates, "medium": medium_candidates, "hard": hard_candidates}


def exact_move(position: Position, level: Level, rng: Random) -> Move:
    """On a board of up to eight dots. Only `hard` needs it to have a table."""
    return rng.choice(_LEVELS[level](position))
