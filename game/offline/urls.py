from django.conf import settings
from django.urls import path

from game.offline.solution import SOLUTION_FILE, solution
from game.offline.worker import service_worker

urlpatterns = [
    path("service-worker.js", service_worker),
    path(settings.STATIC_URL.removeprefix("/") + SOLUTION_FILE, solution),
]
