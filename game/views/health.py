from django.db import Error, connection
from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache

from game.models import Heartbeat


@never_cache
def healthz(request: HttpRequest) -> JsonResponse:
    try:
        Heartbeat.objects.exists()
    except Error:
        connection.close()
        return JsonResponse({"status": "unavailable"}, status=503)
    return JsonResponse({"status": "ok"})
