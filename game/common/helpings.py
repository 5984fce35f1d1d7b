from collections.abc import Iterator
from typing import TypeVar

Item = TypeVar("Item")


def in_helpings(items: list[Item], size: int) -> Iterator[list[Item]]:
    """Like `itertools.batched`, which Python 3.11 lacks."""
    return (items[start : start + size] for start in range(0, len(items), size))
