"""Solved boards as files in a folder. Each is worked out once, in a child process."""

import io
import json
import logging
import sys
import threading
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from filelock import FileLock

from game.sim.compiling_child import run_child, source_digest, with_cache
from game.sim.solver import Solution, Solver, solve, solver_for, solvers
from game.sim.solving.loops import has_numba, keep_kernels_for
from game.sim.solving.table import Table
from game.sim.variants import Variant, variant_named

MOST_VISITS = 10_000_000
"""After these few seconds of search a board would be stored as not solved. None needs half."""
PROOF_MEGABYTES = 32
CHILD_TIMEOUT_SECONDS = 1800
"""Room for the slowest table on a small computer with no Numba."""

logger = logging.getLogger(__name__)
_one_child = {has_table: threading.Lock() for has_table in (True, False)}
"""One for tables and one for proofs, since a game may be waiting for a table."""


class _Solved(NamedTuple):
    solution: Solution
    table: Table | None


def load_or_solve(variant: Variant, folder: Path, cache_dir: Path) -> Solution:
    """Blocks until the board is solved. From then on `solver_for` has its table, if there is one.

    Processes may share `folder`. A file that is damaged or outdated is made again, and a folder
    that cannot be written costs only the solving, at each start.
    """
    if not variant.has_exact_analysis and not has_numba():
        return Solution()
    path = folder / f"{variant.id}.npz"
    if not (solved := _read(path, variant)):
        with _one_child[variant.has_exact_analysis], ExitStack() as other_processes:
            with suppress(OSError):
                other_processes.enter_context(FileLock(path.with_suffix(".lock")))
            solved = _read(path, variant) or _solve_in_child(path, variant, cache_dir)
    if solved.table:
        solvers[variant] = Solver(variant, solved.table)
    return solved.solution


def _solve_in_child(path: Path, variant: Variant, cache_dir: Path) -> _Solved:
    def run(cache: Path) -> bytes:
        return run_child("game.sim.solving.store", cache, variant.id, timeout=CHILD_TIMEOUT_SECONDS)

    with with_cache(cache_dir, run) as (_, packed):
        solved = _unpack(packed, variant)
    try:
        unfinished = path.with_suffix(".part")
        unfinished.write_bytes(packed)
        unfinished.replace(path)
    except OSError as error:
        logger.warning("Cannot keep the solution of %s: %s", variant.id, error)
    return solved


def _read(path: Path, variant: Variant) -> _Solved | None:
    try:
        return _unpack(path.read_bytes(), variant)
    except FileNotFoundError:
        return None
    # The file's checksums find any damage, but what is raised depends on where it lies.
    except Exception as error:
        logger.info("Cannot use %s, so solving afresh: %r", path, error)
        return None


def _label(variant: Variant) -> str:
    return f"{variant.id} {source_digest()}"


def _unpack(packed: bytes, variant: Variant) -> _Solved:
    with np.load(io.BytesIO(packed)) as arrays:
        if arrays["label"] != _label(variant):
            raise ValueError("It is of another board, or from another version of the solver.")
        solution = Solution(*json.loads(arrays["solution"].item()))
        has_table = variant.has_exact_analysis
        return _Solved(
            solution, Table(*map(arrays.__getitem__, Table._fields)) if has_table else None
        )


def _solve_and_pack(variant: Variant) -> bytes:
    solution = solve(variant, megabytes=PROOF_MEGABYTES, most_visits=MOST_VISITS)
    table = solver_for(variant).table._asdict() if variant.has_exact_analysis else {}
    packed = io.BytesIO()
    np.savez(packed, label=_label(variant), solution=json.dumps(solution), **table)
    return packed.getvalue()


if __name__ == "__main__":
    asked = variant_named(sys.argv[2])
    keep_kernels_for(asked, Path(sys.argv[1]))
    sys.stdout.buffer.write(_solve_and_pack(asked))
