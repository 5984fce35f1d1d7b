"""Getting the compiled search into this process without stalling its other threads.

Compiling is seconds of Python that would compete for the GIL, so a child process
compiles into Numba's cache and this one only loads the result.
"""

import hashlib
import logging
import shutil
import subprocess
import sys
import threading
from pathlib import Path
from tempfile import TemporaryDirectory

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
    """
    with _preparing:
        if is_ready():
            return
        cache = cache_dir.resolve() / f"search-{_source_digest()}"
        try:
            _load_through(cache)
        except (OSError, subprocess.CalledProcessError) as error:
            logger.warning("Cannot use the search cache %s, so compiling afresh: %s", cache, error)
            shutil.rmtree(cache, ignore_errors=True)
            with TemporaryDirectory() as spare:
                _load_through(Path(spare))
        _ready.set()


def _source_digest() -> str:
    """Numba notices edits to a kernel's own file, but not to the kernels that it calls."""
    sources = b"".join(path.read_bytes() for path in sorted(_package.glob("*.py")))
    return hashlib.sha256(sources).hexdigest()[:16]


def _load_through(cache: Path) -> None:
    cache.mkdir(parents=True, exist_ok=True)
    TemporaryDirectory(dir=cache).cleanup()  # Unable to write here, Numba would pick another place.
    subprocess.run(
        [sys.executable, "-m", "game.sim.search.compiling", str(cache)],
        cwd=_package.parents[2],
        stdin=subprocess.DEVNULL,
        timeout=COMPILE_TIMEOUT_SECONDS,
        check=True,
    )
    from game.sim.search.compiling import compile_or_load

    compile_or_load(cache)
