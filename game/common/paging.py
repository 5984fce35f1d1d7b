"""Page numbers in addresses."""

import math
from typing import NamedTuple

from django.http import HttpRequest

from game.common.numbers import whole_number


class Pager(NamedTuple):
    """Drawn by the template `people/pager.html`."""

    number: int
    pages: int
    query: str = ""
    """What goes before `page=` in its links."""


def asked_page(request: HttpRequest, prefix: str = "") -> int:
    """The first, unless the address holds a sensible number."""
    return max(1, whole_number(request.GET.get(f"{prefix}page", "")))


def page_rows(request: HttpRequest, total: int, size: int, prefix: str = "") -> tuple[slice, Pager]:
    """Of the page asked for, or else the last. Each list on a page has a `prefix` of its own."""
    pages = max(1, math.ceil(total / size))
    number = min(asked_page(request, prefix), pages)
    return slice((number - 1) * size, number * size), Pager(number, pages, prefix)
