"""What the course can ask about a classic position, and which positions make good questions."""

from typing import Literal

from game.sim.advice import best_by_count, best_by_room, safe_for_both, safe_lines
from game.sim.allowed import largest_allowed_sets
from game.sim.lines import Line
from game.sim.position import Position
from game.sim.solver import solver_for
from game.sim.three_rules import is_proved, rule_lines, workings
from game.sim.variants import CLASSIC

MarkTask = Literal["poison", "their_safe", "shared", "own_set", "their_set", "small_board"]
"""Answered by marking several lines."""
DrawTask = Literal["spread", "count", "take_shared", "room", "rule_two", "rule_three", "rules"]
"""Answered by drawing one."""
Task = MarkTask | DrawTask | Literal["endgame"]
"""An endgame is played to its end."""

_MOST_SETS = 4
"""As many as fit side by side on a phone."""


def new_poison(position: Position, line: Line) -> int:
    """How many lines this safe one makes poison for the mover."""
    mover = position.turn
    return (position.play(*line).poison[mover] & ~position.poison[mover]).bit_count()


def winning_lines(position: Position) -> list[Line]:
    verdicts = solver_for(position.variant).analyse(position)
    return [line for line, verdict in verdicts.items() if verdict.wins]


def set_owner(task: Task, position: Position) -> int:
    return position.turn if task == "own_set" else 1 - position.turn


def answers(task: Task, position: Position) -> list[list[Line]]:
    """Every right answer, as its lines in order. For an endgame, every right first line."""
    mover = position.turn
    match task:
        case "poison":
            return [CLASSIC.lines_in(position.poison[mover])]
        case "their_safe":
            return [safe_lines(position, 1 - mover)]
        case "shared":
            return [safe_for_both(position)]
        case "own_set" | "their_set":
            sets = largest_allowed_sets(position, set_owner(task, position))
            return [CLASSIC.lines_in(each) for each in sets]
        case "small_board":
            return [working.safe for working in workings(position)]
        case "spread":
            lines = [each for each in safe_lines(position, mover) if not new_poison(position, each)]
        case "count":
            lines = best_by_count(position)
        case "take_shared":
            lines = safe_for_both(position)
        case "room":
            lines = best_by_room(position)
        case "rule_two" | "rule_three" | "rules":
            lines = rule_lines(position)
        case "endgame":
            lines = winning_lines(position)
    return [[line] for line in lines]


def is_good_question(task: Task, position: Position, size: int) -> bool:
    """Whether it has an answer of `size` lines, or `size` lines to draw, and needs the idea taught.

    The mover is winning, and a line to draw is right exactly if it wins.
    """
    winning, safe = winning_lines(position), safe_lines(position, position.turn)
    if not winning:
        return False
    is_about_rules = task in ("small_board", "rule_two", "rule_three", "rules")
    if is_about_rules and not (is_proved(position) and len(workings(position)) == 1):
        return False
    right = answers(task, position)
    lines = sorted({line for answer in right for line in answer})
    match task:
        case "poison" | "their_safe":
            return len(lines) == size
        case "shared":
            theirs = safe_lines(position, 1 - position.turn)
            return len(lines) == size < min(len(safe), len(theirs))
        case "own_set" | "their_set":
            return len(right[0]) == size and 2 <= len(right) <= _MOST_SETS
        case "small_board":
            return (
                len(lines) == size < len(safe) and position.poison[position.turn].bit_count() <= 1
            )
        case _:
            return lines == winning and len(lines) == size < len(safe) and _needs(task, position)


def _needs(task: Task, position: Position) -> bool:
    """Whether the ideas that come earlier in the course leave it open."""
    counting_does = best_by_count(position) == winning_lines(position)
    if task in ("endgame", "room"):
        return not counting_does
    if task not in ("rule_two", "rule_three", "rules"):
        return len(position.safe_moves()) > 2
    [working] = workings(position)
    is_tied = len(working.own.kept) > len(working.lines)
    shown = [working.own.sets, working.theirs.sets] if is_tied else [working.own.sets]
    is_clear = len(working.own.sets) > 1 and all(len(sets) <= _MOST_SETS for sets in shown)
    return is_clear and (task == "rules" or is_tied == (task == "rule_three"))
