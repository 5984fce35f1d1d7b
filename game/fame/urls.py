from django.urls import path

from game.fame import views
from game.ratings.views import board_page as ratings_page

urlpatterns = [
    path("hall-of-fame", views.board_page, name="hall-of-fame"),
    path("hall-of-fame/ratings", ratings_page, {"board": "people"}, name="ratings"),
    path("hall-of-fame/bots", ratings_page, {"board": "bots"}, name="bot-ratings"),
    path("hall-of-fame/<str:game_id>", views.entry_page, name="entry"),
    path("hall-of-fame/<str:game_id>/preview.png", views.entry_preview, name="entry-preview"),
]
