"""Finds the queue for a request, from the `@slow` on its view."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.urls import URLResolver, get_resolver

from game.common.slow_queue import QueueName, Slowness
from game.site.api import ROUTERS


def _views(patterns: list[Any], prefix: str = "/") -> Iterator[tuple[str, Any]]:
    """Each view with an expression for its paths, in the order that Django tries them."""
    for each in patterns:
        path = prefix + re.sub(r"\(\?P<\w+>", "(?:", each.pattern.regex.pattern.removeprefix("^"))
        if isinstance(each, URLResolver):
            yield from _views(each.url_patterns, path)
        else:
            yield path, each.callback


def _slow_api_views() -> Iterator[tuple[str, Any]]:
    """Ninja gives Django only wrappers."""
    for mount in (mount for router in ROUTERS for mount in router.build_routers("")):
        for path, route in mount.template.path_operations.items():
            for view in (operation.view_func for operation in route.operations):
                if hasattr(view, "slowness"):
                    yield "/api" + re.sub(r"\\{\w+\\}", "[^/]+", re.escape(path)), view


@cache
def _routes() -> tuple[re.Pattern[str], dict[str, Slowness | None]]:
    """One expression, since it is tried on the event loop, where the resolver would be too slow."""
    views = list(enumerate([*_slow_api_views(), *_views(get_resolver().url_patterns)]))
    any_path = re.compile("|".join(f"{path}(?P<view{number}>)" for number, (path, _) in views))
    return any_path, {f"view{n}": getattr(view, "slowness", None) for n, (_, view) in views}


def queue_for(method: str, path: str) -> QueueName | None:
    any_path, slowness_of = _routes()
    found = any_path.fullmatch(path)
    slowness = slowness_of[str(found.lastgroup)] if found else None
    if slowness is None or (slowness.when_sent and method.upper() in ("GET", "HEAD")):
        return None
    return slowness.queue
