"""A bar for a command's long work."""

from time import monotonic
from typing import Self

from django.core.management.base import OutputWrapper

_WIDTH = 30


class ProgressBar:
    """Redrawn in place on a terminal. In a file it adds a line for each tenth."""

    def __init__(self, output: OutputWrapper, unit: str) -> None:
        self._output, self._unit = output, unit
        self._started = monotonic()
        self._share = -1.0
        self._count = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, failure: type[BaseException] | None, *_: object) -> None:
        if self._share < 0:
            return
        if failure is None:
            self.show(1, self._count)
        if self._output.isatty():
            self._output.write("")

    def show(self, share: float, count: int) -> None:
        """An estimate may fall, but the bar never does."""
        is_new_tenth = share * 100 // 10 > self._share * 100 // 10
        self._share, self._count = max(share, self._share), count
        bar = ("#" * int(self._share * _WIDTH)).ljust(_WIDTH, ".")
        seconds = monotonic() - self._started
        text = f"[{bar}] {int(self._share * 100):3}%  {count:,} {self._unit}  {seconds:.0f} s"
        # With no style of its own, Django would write it in the red of an error.
        if self._output.isatty():
            self._output.write(f"\r{text}", style_func=str, ending="")
            self._output.flush()
        elif is_new_tenth:
            self._output.write(text, style_func=str)
