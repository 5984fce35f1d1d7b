"""Reads the headers of something that Django's handler never sees, such as a socket's handshake."""

from collections.abc import Iterable
from io import BytesIO

from django.core.handlers.asgi import ASGIRequest

_WANTED = {b"accept-language", b"authorization", b"cookie", b"host", b"origin"}


def request_with(headers: Iterable[tuple[bytes, bytes]], client: object = None) -> ASGIRequest:
    """A request that says who is asking, from where and in which language, and nothing else."""
    wanted = [(name, value) for name, value in headers if name in _WANTED]
    scope = {"method": "GET", "path": "/", "headers": wanted, "client": client}
    return ASGIRequest(scope, BytesIO())
