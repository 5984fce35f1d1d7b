from functools import lru_cache
from io import BytesIO

import segno
from django.http import HttpResponse


def qr_response(link: str) -> HttpResponse:
    return HttpResponse(_draw(link), content_type="image/svg+xml")


@lru_cache(maxsize=256)
def _draw(link: str) -> bytes:
    picture = BytesIO()
    code = segno.make(link, micro=False)
    code.save(picture, kind="svg", dark="#26211b", light="#fff", border=3, omitsize=True)
    return picture.getvalue()
