"""A player's record: in full for themselves, and an account's streaks for anyone."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.accounts.queries.records import latest_streaks, record_of, unhidden_streak_games
from game.common.paging import page_rows
from game.common.slow_queue import slow
from game.fame.queries.boards import own_rows
from game.models import Player
from game.moderation.queries import outside_classes
from game.play.queries.games import as_matches, games_of
from game.play.queries.streaks import best_streak, running_streak, streak_games
from game.play.views.summaries import summarise
from game.players.actor import current_player
from game.players.queries.names import held_names

GAMES_PER_PAGE = 15


@slow("study")
@require_safe
def own(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    return _profile(request, player) if player else render(request, "people/no_profile.html")


@slow("study")
@require_safe
def public(request: HttpRequest, number: int) -> HttpResponse:
    return _profile(request, get_object_or_404(Player, pk=number, account__isnull=False))


def _profile(request: HttpRequest, player: Player) -> HttpResponse:
    is_own = player == current_player(request)
    streaks = streak_games(player.pk) if is_own else unhidden_streak_games(player.pk)
    # Others see only streaks: practice is private, and so is a friend game's address.
    games = outside_classes(games_of(player.pk)) if is_own else streaks
    latest_first = games.filter(status="finished").order_by("-finished_at", "pk")
    shown, pager = page_rows(request, latest_first.count(), GAMES_PER_PAGE)
    record = record_of(player.pk, games)
    opponents = {
        "streak": _("Streak"),
        "easy": _("Practice, easy"),
        "medium": _("Practice, medium"),
        "hard": _("Practice, hard"),
    }
    running = running_streak(player.pk)
    context = {
        "player": player,
        "is_own": is_own,
        "held": held_names(player.pk).filter(entry=None),
        "shows_record": is_own or not player.is_barred,
        "best": best_streak(streaks),
        "running": running.round if running else 0,
        "standing": next(iter(own_rows("all", player.pk)), None),
        "against_ai": [
            (label, record.against_ai[key])
            for key, label in opponents.items()
            if key in record.against_ai
        ],
        "against_friends": record.against_friends,
        "streaks": latest_streaks(streaks),
        "games": [summarise(match, player.pk) for match in as_matches(latest_first[shown])],
        "pager": pager,
    }
    return render(request, "people/profile.html", context)
