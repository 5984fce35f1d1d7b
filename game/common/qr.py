import io

import segno
from django.http import HttpResponse


def qr_response(link: str) -> HttpResponse:
    picture = io.BytesIO()
    code = segno.make(link, micro=False)
    code.save(picture, kind="svg", dark="#26211b", light="#fff", border=3, omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")
