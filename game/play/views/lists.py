"""The page on which a player finds their games again."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.play.queries.games import as_matches, games_of, games_to_attend_to
from game.play.queries.streaks import unsaved_streaks
from game.play.views.summaries import summarise
from game.players.actor import current_player_id

_GAMES_LISTED = 30


@require_safe
def your_games(request: HttpRequest) -> HttpResponse:
    context = {}
    if player := current_player_id(request):
        lists = {
            "unfinished": games_to_attend_to(player),
            "unsaved": unsaved_streaks(player),
            "finished": games_of(player).filter(status="finished").order_by("-created_at"),
        }
        context = {
            name: [summarise(match, player) for match in as_matches(found[:_GAMES_LISTED])]
            for name, found in lists.items()
        }
    return render(request, "play/games.html", context)
