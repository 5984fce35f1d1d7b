from django.urls import path

from game.fame import views

urlpatterns = [
    path("hall-of-fame", views.board_page, name="hall-of-fame"),
    path("hall-of-fame/<str:game_id>", views.entry_page, name="entry"),
]
