from django.urls import path

from game.offline import worker

urlpatterns = [path("service-worker.js", worker.service_worker)]
