"""Exact figures, taken over the classes of position rather than by playing games."""

from collections import Counter
from statistics import fmean

from game.sim.classes import classes_of


def _followers(each):
    return dict(zip(each.example.safe_moves(), each.following, strict=True))


def first_player_wins(variant, first, second):
    """In percent. Each player gives its candidate moves, and picks among them evenly."""
    chances = {}
    for key, each in classes_of(variant).items():
        position, following = each.example, _followers(each)
        moves = (first, second)[position.turn](position) if following else []
        after = [chances[following[move]] for move in moves]
        chances[key] = fmean(after) if after else position.turn
    return 100 * chances[0]


def visits(variant, odds):
    """Each class that games reach, with the chance of that. `odds` maps moves to their chances."""
    reached = Counter({0: 1.0})
    for key, each in reversed(classes_of(variant).items()):
        if key in reached:
            yield each.example, reached[key]
            following = _followers(each)
            for move, chance in odds(each.example).items() if following else ():
                reached[following[move]] += reached[key] * chance


def evenly(moves):
    return dict.fromkeys(moves, 1 / len(moves))
