"""Where the account pages send a browser next."""

from urllib.parse import urlencode

from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from game.accounts.queries.guests import guest_to_bring


def next_page(request: HttpRequest, otherwise: str) -> str:
    """The form's or the address's `next` if it is on this site, or else the named route."""
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if is_ours else reverse(otherwise)


def after_login(request: HttpRequest, page: str) -> str:
    """`page`, by way of the question about a guest's games if there are any."""
    return f"{reverse('bring')}?{urlencode({'next': page})}" if guest_to_bring(request) else page
