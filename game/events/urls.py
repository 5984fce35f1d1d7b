from django.urls import path

from game.events import views

urlpatterns = [
    path("class", views.new_event, {"kind": "class"}, name="class"),
    path("arena", views.new_event, {"kind": "arena"}, name="arena"),
    path("tournament", views.new_event, {"kind": "tournament"}, name="tournament"),
    path("join", views.join, name="join"),
    path("j/<str:code>", views.event_page, name="event"),
    path("j/<str:code>/qr.svg", views.joining_code, name="event-qr"),
    path("j/<str:code>/wall", views.wall, name="wall"),
    path("j/<str:code>/results", views.results, name="event-results"),
    path("j/<str:code>/delete", views.delete, name="event-delete"),
    path("j/<str:code>/host.svg", views.hosting_code, name="host-qr"),
    path("j/<str:code>/host", views.become_host, name="become-host"),
    path("j/<str:code>/host/<str:key>", views.become_host, name="become-host"),
]
