"""The two ways to run `steps`: as plain Python, or compiled."""

from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from game.sim.solving import steps
from game.sim.variants import Variant

_MOST_DOTS_UNCOMPILED = 6
"""Up to here, solving takes less time than importing Numba."""


class Loops(NamedTuple):
    find_steps: Callable[..., None]
    find_symmetries: Callable[..., None]
    expand: Callable[..., int]


def _viewed(value: Any) -> Any:
    if isinstance(value, steps.Graphs):
        return steps.Graphs(*map(_viewed, value))
    return value.data if isinstance(value, np.ndarray) else value


def _plain(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda *arguments: function(*map(_viewed, arguments))


PLAIN = Loops(_plain(steps.find_steps), _plain(steps.find_symmetries), _plain(steps.expand))


def has_numba() -> bool:
    return find_spec("numba") is not None


def _is_compiled(variant: Variant) -> bool:
    return variant.dots > _MOST_DOTS_UNCOMPILED and has_numba()


def loops_for(variant: Variant) -> Loops:
    if not _is_compiled(variant):
        return PLAIN
    from game.sim.solving.compiled import COMPILED

    return COMPILED


def keep_kernels_for(variant: Variant, cache: Path) -> None:
    """Has whatever solving it compiles kept in that folder, or loaded from there."""
    if _is_compiled(variant):
        from game.sim.kernel import keep_in
        from game.sim.solving.proof import search_on

        keep_in(cache, *loops_for(variant), search_on)
