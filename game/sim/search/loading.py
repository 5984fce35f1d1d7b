"""Getting the compiled search into this process without stalling its other threads.

A child process compiles into Numba's cache, and this one only loads the result.
"""

import functools
import logging
import sys
import threading
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

from game.sim.compiling_child import run_child, with_cache
from game.sim.variants import BIG, Variant

Search = Literal["large", "small"]

COMPILE_TIMEOUT_SECONDS = 300

logger = logging.getLogger(__name__)
_preparing = threading.Lock()
_ready: set[Search] = set()


def search_for(variant: Variant) -> Search:
    """Each is compiled apart, so that nobody waits for the other."""
    return "large" if variant.is_large else "small"


def is_ready(variant: Variant = BIG) -> bool:
    return search_for(variant) in _ready


def prepare(cache_dir: Path, variant: Variant = BIG) -> None:
    """Blocks until the search for such boards is ready. Any thread may call it, at any time.

    If it raises, as on a time-out or with no file free, a later call starts from what is cached.
    Where Numba is not installed it logs that, and the search is never ready.
    """
    with _preparing:
        if is_ready(variant):
            return
        if find_spec("numba") is None:
            logger.warning("Numba is not installed, so the AI does not search beyond its tables")
            return
        search = search_for(variant)
        with with_cache(cache_dir, functools.partial(_compile_in_child, search)) as (cache, _):
            _load(search, cache)
        _ready.add(search)


@functools.cache
def _compile_in_child(search: Search, cache: Path) -> None:
    run_child("game.sim.search.compiling", cache, search, timeout=COMPILE_TIMEOUT_SECONDS)


def _load(search: Search, cache: Path) -> None:
    imported_before = set(sys.modules)
    try:
        # Imported now, so that no move has to open a file.
        from game.sim.search import eight_dots, strategy  # noqa: F401
        from game.sim.search.compiling import compile_or_load

        compile_or_load(cache, search)
    except BaseException:
        _forget_parts_of_failed_packages(set(sys.modules) - imported_before)
        raise


def _forget_parts_of_failed_packages(modules: set[str]) -> None:
    """Python keeps the submodules of a package whose import failed, and they break a second try."""
    for name in sorted(modules):
        package = name.rpartition(".")[0]
        if package and package not in sys.modules:
            sys.modules.pop(name, None)
