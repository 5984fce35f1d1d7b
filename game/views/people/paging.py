"""Page numbers in addresses."""

from typing import NamedTuple

from django.http import HttpRequest


class Pager(NamedTuple):
    """Drawn by the template `people/pager.html`."""

    number: int
    pages: int
    query: str = ""
    """What goes before `page=` in its links."""


def asked_page(request: HttpRequest) -> int:
    """The first, unless the address holds a sensible number."""
    asked = request.GET.get("page", "")
    return max(1, int(asked)) if asked.isdecimal() and len(asked) < 12 else 1
