"""Page numbers in addresses."""

from typing import NamedTuple

from django.http import HttpRequest

from game.common.numbers import whole_number


class Pager(NamedTuple):
    """Drawn by the template `people/pager.html`."""

    number: int
    pages: int
    query: str = ""
    """What goes before `page=` in its links."""


def asked_page(request: HttpRequest) -> int:
    """The first, unless the address holds a sensible number."""
    return max(1, whole_number(request.GET.get("page", "")))
