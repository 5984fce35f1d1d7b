from django.urls import path

from game.lobby import views

urlpatterns = [
    path("lobby", views.lobby, name="lobby"),
    path("blocks", views.blocks, name="blocks"),
]
