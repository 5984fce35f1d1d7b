"""Links that hold a secret, which the next user of a device must not find in its history."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def pass_secret_on(request: HttpRequest, onward: str) -> HttpResponse:
    """A page that at once replaces itself with `onward`, whose script gets the link's last part.

    Chromium does not list a page that replaced itself, and neither it nor Firefox suggests an
    address that was refused. A redirect, or `history.replaceState`, leaves it to be suggested.
    """
    return render(request, "secret_link.html", {"onward": onward}, status=403)
