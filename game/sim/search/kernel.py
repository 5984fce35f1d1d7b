"""The decorator for compiled functions, and the bit tricks that they share."""

from collections.abc import Callable
from typing import TypeVar, cast

import numpy as np
from numba import njit
from numpy.typing import NDArray

Masks = NDArray[np.int64]
Function = TypeVar("Function", bound=Callable[..., object])


def kernel(function: Function) -> Function:
    """Compiles a function to run without the GIL.

    Kernels never allocate, so they do without Numba's runtime and its atomic reference counts,
    which halves their time. The flag is private, so pyproject.toml has an upper bound on Numba.
    """
    compiler = njit(nogil=True, error_model="numpy", _nrt=False)  # type: ignore[call-overload]
    return cast(Function, compiler(function))


@kernel
def count_bits(mask: int) -> int:
    """LLVM turns this loop into one instruction."""
    count = 0
    while mask:
        mask &= mask - 1
        count += 1
    return count


@kernel
def lowest_bit(mask: int) -> int:
    return count_bits((mask & -mask) - 1)
