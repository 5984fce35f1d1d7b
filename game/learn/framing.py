"""Lets the origins in `SIXDOTS_FRAME_ANCESTORS` frame a page."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from csp.decorators import csp_replace
from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.views.decorators.clickjacking import xframe_options_exempt

View = Callable[..., HttpResponseBase]


def framable(view: View) -> View:
    if not settings.FRAME_ANCESTORS:
        return view

    @wraps(view)
    def marked(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        request.may_be_framed = True  # type: ignore[attr-defined]
        return view(request, **arguments)

    allowed: View = csp_replace({"frame-ancestors": settings.FRAME_ANCESTORS})(marked)
    return xframe_options_exempt(allowed)
