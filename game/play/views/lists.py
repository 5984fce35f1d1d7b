"""The page on which a player finds their games again."""

from typing import NamedTuple

from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.common.numbers import whole_number
from game.common.paging import Pager
from game.models import Game
from game.play.queries.games import games_of, games_to_attend_to
from game.play.queries.streaks import unsaved_streaks
from game.play.views.summaries import Summary, summarise_all
from game.players.actor import current_player_id

GAMES_PER_PAGE = 20


class Listing(NamedTuple):
    games: list[Summary]
    total: int
    pager: Pager


def _listing(request: HttpRequest, name: str, games: QuerySet[Game], player: int) -> Listing:
    """Each list turns its own pages, by `NAME_page` in the address."""
    paginator = Paginator(games, GAMES_PER_PAGE)
    number = paginator.get_page(max(1, whole_number(request.GET.get(f"{name}_page", "")))).number
    shown = games[(number - 1) * GAMES_PER_PAGE : number * GAMES_PER_PAGE]
    summaries = summarise_all(shown, player) if paginator.count else []
    return Listing(summaries, paginator.count, Pager(number, paginator.num_pages, f"{name}_"))


@require_safe
def your_games(request: HttpRequest) -> HttpResponse:
    context = {}
    if player := current_player_id(request):
        lists = {
            "unfinished": games_to_attend_to(player),
            "unsaved": unsaved_streaks(player),
            "finished": games_of(player).filter(status="finished").order_by("-finished_at", "id"),
        }
        # A class or an arena shows its own games.
        context = {
            name: _listing(request, name, games.filter(event=""), player)
            for name, games in lists.items()
        }
    response = render(request, "play/games.html", context)
    # The Back button would otherwise show a turn that has just been taken.
    response["Cache-Control"] = "private, no-store"
    return response
