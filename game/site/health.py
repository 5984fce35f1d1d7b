"""What a load balancer and Prometheus ask for."""

import asyncio
from collections.abc import Iterator
from typing import Any

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.crypto import constant_time_compare
from django.views.decorators.cache import never_cache
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from game.models import Heartbeat
from game.play.topics import GAMES


def _service(request: Any) -> Any:
    """The `game.wiring.Service` of this process."""
    return request.scope["service"]


def _can_store(request: HttpRequest) -> bool:
    """The writer stores a heartbeat, so it knows of a full disk; a read does not."""
    if _service(request).database.is_failing:
        return False
    try:
        return Heartbeat.objects.exists()
    except Error:
        return False


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    if not _can_store(request):
        return JsonResponse({"status": "unavailable"}, status=503)
    return JsonResponse({"status": "ok"})


class _Gauges(Collector):
    """Read at each scrape with no query: they cost a move nothing, and outlast a failure."""

    def __init__(self, service: Any) -> None:
        self._service = service

    def collect(self) -> Iterator[GaugeMetricFamily]:
        service = self._service
        rooms = list(service.rooms.of(GAMES.name).values())
        live = sum(room.snapshot is not None and room.snapshot.turn is not None for room in rooms)
        sockets = sum(each.at_board for room in rooms for each in list(room.followers))
        for name, meaning, value in (
            ("sockets", "Open game sockets.", sockets),
            ("live_games", "Games in play that have a socket on this process.", live),
            ("tasks", "Event loop tasks.", len(asyncio.all_tasks(service.inbox.loop))),
            ("database_up", "1 while writes succeed.", not service.database.is_failing),
            ("redis_up", "1 while linked to other processes through Redis.", service.link.is_up),
        ):
            yield GaugeMetricFamily(f"sixdots_{name}", meaning, value)


@never_cache
def metrics(request: HttpRequest) -> HttpResponse:
    offered = request.headers.get("Authorization", "")
    token = settings.METRICS_TOKEN
    if not token or not constant_time_compare(offered, f"Bearer {token}"):
        raise Http404
    text = generate_latest(REGISTRY) + generate_latest(_Gauges(_service(request)))
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)
