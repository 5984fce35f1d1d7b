"""How a puzzle went: for each of the player's turns, an `x` for a wrong line and an `h` for help.

Turns are parted by `/`, so `xx//h` is two slips, a turn with none, and a turn with help.
"""

from itertools import zip_longest

MOST_MARKS = 20
PATTERN = f"^[xh]{{0,{MOST_MARKS}}}(/[xh]{{0,{MOST_MARKS}}}){{0,7}}$"


def is_clean(trail: str) -> bool:
    return not trail.strip("/")


def merged(one: str, other: str) -> str:
    """Each turn's longer record, so a repeat adds nothing and an old tab takes nothing away."""
    turns = zip_longest(one.split("/"), other.split("/"), fillvalue="")
    return "/".join(max(pair, key=len) for pair in turns)
