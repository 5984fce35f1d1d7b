from django.urls import path

from game.play.views import forms, lists, pages, previews

urlpatterns = [
    path("", pages.home, name="home"),
    path("g/<str:game_id>", pages.game, name="game"),
    path("g/<str:game_id>/qr.svg", pages.invitation_code, name="invitation-code"),
    path("g/<str:game_id>/preview.png", previews.game_preview, name="game-preview"),
    path("friend", forms.new_game, {"mode": "friend"}, name="friend"),
    path("practice", forms.new_game, {"mode": "practice"}, name="practice"),
    path("pass-and-play", forms.new_game, {"mode": "local"}, name="local"),
    path("more-games", forms.more_games, name="more-games"),
    path("games", lists.your_games, name="games"),
]
