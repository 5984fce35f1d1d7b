from functools import lru_cache
from io import BytesIO
from typing import Any

import segno
from django.http import HttpResponse
from django.utils.safestring import SafeString

_LOOK: dict[str, Any] = {"dark": "#26211b", "light": "#fff", "border": 3, "omitsize": True}


def qr_response(link: str) -> HttpResponse:
    return HttpResponse(_draw(link), content_type="image/svg+xml")


def qr_markup(link: str) -> SafeString:
    """For a link that is a secret, and so has no address of its own and is kept in no cache."""
    # Trying all eight masks would take most of the time, for a hundred codes on one page.
    code = segno.make(link, micro=False, mask=2)
    return SafeString(code.svg_inline(svgclass=None, lineclass=None, **_LOOK))


@lru_cache(maxsize=256)
def _draw(link: str) -> bytes:
    picture = BytesIO()
    code = segno.make(link, micro=False)
    code.save(picture, kind="svg", **_LOOK)
    return picture.getvalue()
