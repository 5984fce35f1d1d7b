"""Finds the queue for a request, from the `@slow` on its view."""

from functools import cache

from django.urls import Resolver404, resolve

from game.common.slow_queue import QueueName, Slowness
from game.site.api import ROUTERS


@cache
def _slow_api_routes() -> dict[str, Slowness]:
    """Ninja gives Django only wrappers, which lack the mark."""
    return {
        "api" + path.replace("{", "<").replace("}", ">"): operation.view_func.slowness
        for router in ROUTERS
        for mount in router.build_routers("")
        for path, route in mount.template.path_operations.items()
        for operation in route.operations
        if hasattr(operation.view_func, "slowness")
    }


def queue_for(method: str, path: str) -> QueueName | None:
    try:
        found = resolve(path)
    except Resolver404:
        return None
    slowness: Slowness | None = getattr(found.func, "slowness", _slow_api_routes().get(found.route))
    if slowness is None or (slowness.when_sent and method.upper() in ("GET", "HEAD")):
        return None
    return slowness.queue
