from django.urls import path

from game.play.views import lists, pages, previews

urlpatterns = [
    path("", pages.home, name="home"),
    path("g/<str:game_id>", pages.game, name="game"),
    path("g/<str:game_id>/qr.svg", pages.invitation_code, name="invitation-code"),
    path("g/<str:game_id>/preview.png", previews.game_preview, name="game-preview"),
    path("friend", pages.new_game, {"mode": "friend"}, name="friend"),
    path("practice", pages.new_game, {"mode": "practice"}, name="practice"),
    path("pass-and-play", pages.new_game, {"mode": "local"}, name="local"),
    path("games", lists.your_games, name="games"),
]
