"""The API object: its routers, its CSRF check and the shape of its refusals."""

from functools import cache
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.module_loading import import_string
from django.utils.translation import gettext as _
from ninja import NinjaAPI, Router
from ninja.errors import HttpError, ValidationError
from ninja.openapi.schema import REF_TEMPLATE, OpenAPISchema, get_schema
from ninja.security.base import AuthBase
from ninja.utils import check_csrf
from pydantic import BaseModel

from game.common.outages import DATABASE_AWAY
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.players.actor import actor_of, sends_token
from game.site import poll
from game.site.api_docs import ABOUT, ApiDocs, allow_its_styles

_REFUSALS = (400, 401, 403, 404, 409, 413, 429, 503)


class Problem(BaseModel, extra="allow"):
    code: str
    message: str


class Refused(BaseModel):
    error: Problem


class Token(AuthBase):
    """A bearer token, or else the cookie with its CSRF header. The schema shows this name."""

    openapi_type = "http"
    openapi_scheme = "bearer"

    def __call__(self, request: HttpRequest) -> bool:
        if sends_token(request):
            actor_of(request).require_player()
        elif check_csrf(request):
            raise Refusal("csrf", _what_is_missing(request))
        return True


def _what_is_missing(request: HttpRequest) -> str | None:
    """The site's own pages send both headers, so only a program is told of them."""
    if "X-CSRFToken" not in request.headers:
        return _(
            "Send the header “Authorization: Bearer TOKEN”. Or else GET / for the cookie "
            "“csrftoken”, and send it back both as a cookie and as the header “X-CSRFToken”."
        )
    if request.is_secure() and not ("Origin" in request.headers or "Referer" in request.headers):
        return _("Over HTTPS, a request with a cookie needs an “Origin” header naming this site.")
    return None


class _Api(NinjaAPI):
    def get_openapi_schema(self, **where: Any) -> OpenAPISchema:
        return _schema(where.get("path_prefix") or self.get_root_path({}))


@cache
def _schema(path_prefix: str) -> OpenAPISchema:
    """Made once, since that takes a few tenths of a second."""
    schema = get_schema(api, path_prefix)
    # Any route may refuse. Declared on each, that would build hundreds of models at every start.
    refused = Refused.model_json_schema(ref_template=REF_TEMPLATE)
    schema["components"]["schemas"] |= {**refused.pop("$defs"), "Refused": refused}
    content = {"application/json": {"schema": {"$ref": REF_TEMPLATE.format(model="Refused")}}}
    for route in (each for methods in schema["paths"].values() for each in methods.values()):
        for status in _REFUSALS:
            description = HTTPStatus(status).phrase
            route["responses"][status] = {"description": description, "content": content}
    return schema


api = _Api(
    title=settings.SITE_NAME,
    version="1",
    description=ABOUT,
    docs=ApiDocs(),
    docs_decorator=lambda view: slow("data")(allow_its_styles(view)),
    auth=Token(),
)
_FEATURES = (
    "play",
    "fame",
    "learn",
    "accounts",
    "ratings",
    "events",
    "groups",
    "homework",
    "lobby",
    "moderation",
    "push",
)
ROUTERS: list[Router] = [
    *(import_string(f"game.{feature}.api.router") for feature in _FEATURES),
    poll.router,
]
for router in ROUTERS:
    api.add_router("", router)


def refusal_response(refusal: Refusal) -> HttpResponse:
    response = JsonResponse({"error": refusal.as_json()}, status=refusal.status)
    if "retry_after" in refusal.details:
        response["Retry-After"] = refusal.details["retry_after"]
    if refusal.code == "bad_token":
        response["WWW-Authenticate"] = 'Bearer error="invalid_token"'
    return response


def _as_refusal(failure: object) -> Refusal:
    if isinstance(failure, Refusal):
        return failure
    if isinstance(failure, ValidationError):
        error = failure.errors[0]
        message = _("The field “%(field)s” is wrong: %(problem)s.")
        field = next(part for part in reversed(error["loc"]) if isinstance(part, str))
        return Refusal("bad_request", message % {"field": field, "problem": error["msg"]})
    if isinstance(failure, Http404):
        return Refusal("not_found")
    if isinstance(failure, HttpError):
        return Refusal("bad_request", _("The body must be a JSON object."))
    return Refusal("too_large" if isinstance(failure, RequestDataTooBig) else "unavailable")


for kind in (
    Refusal,
    ValidationError,
    Http404,
    HttpError,
    RequestDataTooBig,
    *DATABASE_AWAY,
):
    api.add_exception_handler(kind, lambda _, failure: refusal_response(_as_refusal(failure)))
