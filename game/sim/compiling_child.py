"""Runs work that uses Numba in a child process, with a cache of what it compiles.

Compiling is seconds of Python that would compete for a server's GIL, and a child gives all of its
memory back.
"""

import hashlib
import logging
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path
from pickle import UnpicklingError
from tempfile import TemporaryDirectory, TemporaryFile
from typing import TypeVar

Result = TypeVar("Result")

_SOURCES = ("kernel", "lines", "shapes", "symmetry", "variants", "search/*", "solving/*")
_SIGNS_OF_DAMAGE = (subprocess.CalledProcessError, UnpicklingError, EOFError)
"""An `OSError` is none: it may be a passing want of files."""

logger = logging.getLogger(__name__)
_package = Path(__file__).resolve().parent


@cache
def source_digest() -> str:
    """Of all that kernels and tables are made from. Numba notices only a kernel's own file."""
    paths = (path for pattern in _SOURCES for path in sorted(_package.glob(f"{pattern}.py")))
    return hashlib.sha256(b"".join(path.read_bytes() for path in paths)).hexdigest()[:16]


def run_child(module: str, cache: Path, *arguments: str, timeout: float) -> bytes:
    """What the module prints. Its first argument is the cache."""
    return subprocess.run(
        [sys.executable, "-m", module, str(cache), *arguments],
        cwd=_package.parents[1],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        timeout=timeout,
        check=True,
    ).stdout


@contextmanager
def with_cache(cache_dir: Path, run: Callable[[Path], Result]) -> Iterator[tuple[Path, Result]]:
    """The cache that `run` worked with, and its result.

    Processes may share `cache_dir`. One that is damaged or read-only costs a compilation.
    """
    cache = cache_dir.resolve() / f"search-{source_digest()}"
    with ExitStack() as cleanup:
        try:
            cache.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=cache).close()  # If it cannot write here, Numba goes elsewhere.
            result = run(cache)
        except (OSError, *_SIGNS_OF_DAMAGE) as error:
            logger.warning("Cannot use the search cache %s, so compiling afresh: %s", cache, error)
            if isinstance(error, _SIGNS_OF_DAMAGE):
                shutil.rmtree(cache, ignore_errors=True)
            cache = Path(cleanup.enter_context(TemporaryDirectory()))
            result = run(cache)
        yield cache, result
