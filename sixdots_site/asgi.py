"""The ASGI application. `serve` runs it on Daphne; any ASGI server will do."""

import os
from typing import Any

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sixdots_site.settings")
django.setup(set_prefix=False)

from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402

from game.site.socket_routes import socket_routes  # noqa: E402
from game.wiring import Service  # noqa: E402
from sixdots_site.http import PooledHandler  # noqa: E402
from sixdots_site.proxy import as_visitor_sent_it  # noqa: E402

_ASKED_BY_MACHINES = ("/healthz", "/metrics", "/robots.txt")
"""The Caddyfile asks for the last of them every second."""

service = Service()


async def _lifespan(scope: Any, receive: Any, send: Any) -> None:
    await receive()
    await send({"type": "lifespan.startup.complete"})
    await receive()
    await service.wind_down()
    await send({"type": "lifespan.shutdown.complete"})


_sockets = URLRouter(socket_routes(service.hub, service.thinker))
_router = ProtocolTypeRouter(
    {"http": PooledHandler(), "websocket": _sockets, "lifespan": _lifespan}
)


async def application(scope: Any, receive: Any, send: Any) -> None:
    service.start()
    if scope.get("path") not in _ASKED_BY_MACHINES:
        service.pacemaker.note_visit()
    if scope["type"] == "http":
        scope = {**scope, "service": service}
    await _router(as_visitor_sent_it(scope), receive, send)
