"""What turns Python into compiled kernels. Importing this imports Numba."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np
from llvmlite import ir
from numba import config, njit, types
from numba.core import cgutils
from numba.extending import intrinsic, overload, register_jitable
from numpy.typing import NDArray

from game.sim.lines import count_bits, lowest_bit

Masks = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., object])

_OPTIONS: Any = {"error_model": "numpy", "_nrt": False}
"""Kernels never allocate, so they do without Numba's runtime and its atomic reference counts,
which halves their time. The flag is private, so pyproject.toml has an upper bound on Numba."""


def kernel(function: Function) -> Function:
    """Compiles a function to run without the GIL."""
    return cast(Function, njit(nogil=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Lets kernels call a function, which stays plain Python for everyone else."""
    register_jitable(forceinline=True, no_cfunc_wrapper=True, **_OPTIONS)(function)
    return function


def keep_in(cache: Path, *kernels: Any) -> None:
    """Each is cached in that folder together with all that it calls."""
    config.CACHE_DIR = str(cache)  # type: ignore[attr-defined]
    for each in kernels:
        each.enable_caching()


def _prefetch(_typing: Any, array: Any, row: Any) -> tuple[Any, Callable[..., None]]:
    def generate(context: Any, builder: Any, _signature: Any, arguments: Any) -> None:
        view = context.make_array(array)(context, builder, arguments[0])
        indices = [arguments[1], context.get_constant(types.intp, 0)]
        address = cgutils.get_item_pointer(context, builder, array, view, indices)
        word, pointer = ir.IntType(32), cgutils.voidptr_t
        signature = ir.FunctionType(ir.VoidType(), [pointer, word, word, word])
        fetch = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        to_read, into_every_cache, as_data = word(0), word(3), word(1)
        builder.call(fetch, [builder.bitcast(address, pointer), to_read, into_every_cache, as_data])

    return types.void(array, types.intp), generate


prefetch = cast(Callable[[Masks, int], None], intrinsic(_prefetch))
"""In a kernel, starts to fetch a row of an array from memory, and does not wait for it."""


@overload(count_bits, jit_options=_OPTIONS, strict=False)
def _count_bits(mask: object) -> Callable[[int], int]:
    def by_loop(mask: int) -> int:
        """LLVM turns this loop into one instruction."""
        count = 0
        while mask:
            mask &= mask - 1
            count += 1
        return count

    return by_loop


@overload(lowest_bit, jit_options=_OPTIONS, strict=False)
def _lowest_bit(mask: object) -> Callable[[int], int]:
    return lambda mask: count_bits((mask & -mask) - 1)
