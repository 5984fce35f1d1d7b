"""Getting the compiled search into this process without stalling its other threads.

Compiling is seconds of Python that would compete for the GIL, so a child process
compiles into Numba's cache and this one only loads the result.
"""

import functools
import hashlib
import logging
import shutil
import subprocess
import sys
import threading
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

COMPILE_TIMEOUT_SECONDS = 300

logger = logging.getLogger(__name__)
_package = Path(__file__).resolve().parent
_preparing = threading.Lock()
_ready = threading.Event()


def is_ready() -> bool:
    return _ready.is_set()


def prepare(cache_dir: Path) -> None:
    """Blocks until the search is ready. Any thread may call it, any number of times.

    Processes may share `cache_dir`. One that is damaged or read-only costs a compilation.
    If it raises, as on a time-out or with no file free, a later call starts from what is cached.
    Where Numba is not installed it logs that, and the search is never ready.
    """
    with _preparing:
        if is_ready():
            return
        if find_spec("numba") is None:
            logger.warning("Numba is not installed, so the AI does not search on the large boards")
            return
        cache = cache_dir.resolve() / f"search-{_source_digest()}"
        try:
            _compile_in_child(cache)
        except (OSError, subprocess.CalledProcessError) as error:
            logger.warning("Cannot use the search cache %s, so compiling afresh: %s", cache, error)
            # Only the child's failure hints at damage. Ours may be a passing want of files.
            if isinstance(error, subprocess.CalledProcessError):
                shutil.rmtree(cache, ignore_errors=True)
            with TemporaryDirectory() as spare:
                _compile_in_child(Path(spare))
                _load(Path(spare))
        else:
            _load(cache)
        _ready.set()


def _source_digest() -> str:
    """Numba notices edits to a kernel's own file, but not to the kernels that it calls."""
    sources = b"".join(path.read_bytes() for path in sorted(_package.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:16]


@functools.cache
def _compile_in_child(cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    TemporaryFile(dir=cache).close()  # Unable to write here, Numba would pick another place.
    subprocess.run(
        [sys.executable, "-m", "game.sim.search.compiling", str(cache)],
        cwd=_package.parents[2],
        stdin=subprocess.DEVNULL,
        timeout=COMPILE_TIMEOUT_SECONDS,
        check=True,
    )


def _load(cache: Path) -> None:
    imported_before = set(sys.modules)
    try:
        # Imported now, so that no move has to open a file.
        from game.sim.search import strategy  # noqa: F401
        from game.sim.search.compiling import compile_or_load

        compile_or_load(cache)
    except BaseException:
        _forget_parts_of_failed_packages(set(sys.modules) - imported_before)
        raise


def _forget_parts_of_failed_packages(modules: set[str]) -> None:
    """Python keeps the submodules of a package whose import failed, and they break a second try."""
    for name in sorted(modules):
        package = name.rpartition(".")[0]
        if package and package not in sys.modules:
            sys.modules.pop(name, None)
