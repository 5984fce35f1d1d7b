"""A program that uses the Python names of commit 5e0f51d, and prints what it gets as JSON."""

import inspect
import json
from datetime import date
from importlib import import_module
from random import Random

import django

from game.sim import notation, opponents, puzzles, review, suspicion, theorem
from game.sim.position import IllegalMove, Position
from game.sim.search import large_board_move
from game.sim.solver import solver_for
from game.sim.variants import BIG, CLASSIC, VARIANTS

SIM_MODULES = "notation opponents position puzzles review search solver suspicion symmetry theorem"


def parameters(function):
    """For each parameter, its name and whether a caller may leave it out."""
    if not callable(function) or inspect.isclass(function):
        return []
    listed = inspect.signature(function).parameters.values()
    return [[each.name, each.default is not each.empty] for each in listed]


def public(owner):
    return {name: value for name, value in vars(owner).items() if not name.startswith("_")}


def signatures():
    """Every public name in `game.sim`, with its parameters if it is a function."""
    found = {}
    for module in (*SIM_MODULES.split(), "variants"):
        for name, value in public(import_module(f"game.sim.{module}")).items():
            is_ours = str(getattr(value, "__module__", "")).startswith("game.sim")
            if is_ours or name.isupper():
                found[f"{module}.{name}"] = value
            if is_ours and inspect.isclass(value):
                found |= {f"{module}.{name}.{part}": getattr(value, part) for part in public(value)}
    return {name: parameters(value) for name, value in found.items()}


def failure_of(function, *arguments):
    try:
        function(*arguments)
    except Exception as failure:
        return failure
    raise AssertionError(f"{function} accepted {arguments}")


def sim_results():
    position = notation.read_game(CLASSIC, "AB DE AC DF")
    lost = position.play(1, 2)
    taken = failure_of(position.play, 0, 1)
    big = Position.start(BIG)
    return {
        "variants": {name: [each.dots, each.seats] for name, each in VARIANTS.items()},
        "position": [position.ply, position.turn, position.moves, position.safe_moves()],
        "lost": [lost.loser, lost.closed, notation.write_game(lost)],
        "illegal": [isinstance(taken, IllegalMove), taken.fault],
        "analysis": sorted(solver_for(CLASSIC).analyse(position).items()),
        "perfect": sorted(opponents.perfect_candidates(position)),
        "counting": sorted(opponents.counting_candidates(position)),
        "looseness": round(opponents.looseness(3), 6),
        "safe_replies": [
            opponents.six_dot_move(position, "hard", Random(0)) in position.safe_moves(),
            opponents.streak_move(position, 2, Random(0)) in position.safe_moves(),
            large_board_move(big, "hard", Random(0), 0.1) in big.safe_moves(),
        ],
        "winners": [review.winner(each) for each in review.positions_of(lost)],
        "daily_grade": puzzles.daily_puzzle(date(2026, 12, 27)).grade,
        "evidence": suspicion.weigh([lost]),
        "triangles": theorem.triangles(dict.fromkeys([(0, 1), (0, 2), (1, 2)], 0), 6),
    }


def site_results():
    django.setup()
    from game import limits
    from game.names.rules import clean_name
    from sixdots_site.asgi import application

    rates = {name: value for name, value in vars(limits).items() if type(value) is limits.Limit}
    return {
        "is_application": callable(application),
        "name": clean_name("  Zoe\u0308  Ball "),
        "bad_name": failure_of(clean_name, "M0derator").code,
        "limits": {name: limit.most > 0 and limit.seconds > 0 for name, limit in rates.items()},
    }


print(json.dumps({"signatures": signatures(), "results": sim_results() | site_results()}))
