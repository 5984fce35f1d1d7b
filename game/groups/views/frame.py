"""What every page of a class has in common."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.common.refusal import Refusal
from game.groups.access import taught_group
from game.players.actions.sit import guard_controls

View = Callable[..., HttpResponse]


def teachers_page(view: View) -> View:
    """The view gets the group in place of its id. No cache keeps the page, as it names children."""

    @never_cache
    @login_required
    @require_http_methods(["GET", "HEAD", "POST"])
    @wraps(view)
    def page(request: HttpRequest, group_id: int, **parts: object) -> HttpResponse:
        group = taught_group(request, group_id)
        guard_controls(request)
        return view(request, group, **parts)

    return page


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        messages.error(request, refusal.message)
