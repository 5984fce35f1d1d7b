"""The pages on which games are played."""

from collections.abc import Mapping
from datetime import timedelta

from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.common.addresses import is_local_only, site_url
from game.common.qr import qr_response
from game.common.slow_queue import slow
from game.live.clock import service_clock
from game.play.actions.change import current_match
from game.play.queries.games import game_before, load_match
from game.play.queries.streaks import best_streak, streak_games, streak_to_resume, unsaved_streaks
from game.play.state import State, state_for
from game.play.views.variants import describe, rules_for_browser
from game.play.visible import visible_match
from game.players.actor import current_player, current_player_id
from game.referee.match import Match
from game.referee.seating import blank_game
from game.sim.variants import CLASSIC

_OFFER_TO_SAVE_FOR = timedelta(days=1)


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """The streak game. Until a dot is picked it is a blank board that is stored nowhere."""
    player = current_player_id(request)
    if player and (match := streak_to_resume(player)):
        return _game_page(request, match, player, is_home=True)
    blank = blank_game("streak", CLASSIC, player or 0)
    return _game_page(request, blank, player or 0, is_home=True)


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    """One link serves a whole series: a player is taken on to the game that is being played."""
    match, player = visible_match(request, game_id), current_player_id(request)
    if match.latest_id and match.terms.presence and "replay" not in request.GET:
        latest = current_match(match.latest_id)
        if latest.seats_of(player) and not latest.is_over:
            return redirect("game", latest.id)
    return _game_page(request, match, player, is_home=False)


def _unsaved_streak(player: int) -> Mapping[str, object] | None:
    recent = unsaved_streaks(player).filter(created_at__gt=timezone.now() - _OFFER_TO_SAVE_FOR)
    return recent.values("id", streak=F("round")).first()


def _last_game(match: Match, player: int | None) -> State | None:
    """For a player who has yet to move in a match's later game, and may have missed that end."""
    has_yet_to_move = not match.is_over and not all(map(match.has_moved, match.seats_of(player)))
    before = game_before(match) if match.terms.number > 1 and has_yet_to_move else None
    return state_for(before, service_clock.reading(), player) if before else None


def _game_page(
    request: HttpRequest, match: Match, player: int | None, *, is_home: bool
) -> HttpResponse:
    state = state_for(match, service_clock.reading(), player)
    is_own_streak = match.terms.streak and bool(state["your_seats"])
    me = current_player(request)
    may_save = not (me and (me.is_barred or me.is_bot or me.is_pupil))
    link = f"{site_url(request)}/g/{match.id}"
    context = {
        "match": match,
        "host": match.seats[match.host],
        "is_home": is_home,
        "is_own_streak": is_own_streak,
        "about": describe(match.variant),
        "pen_names": (_("Orange"), _("Blue"), _("Green")),
        "link": link,
        "link_is_local": is_local_only(link),
        "page": {
            "state": state,
            "rules": rules_for_browser(match.variant),
            "best": best_streak(streak_games(player)) if player and is_own_streak else 0,
            "unsaved": _unsaved_streak(player) if player and is_own_streak and may_save else None,
            "maySave": may_save,
            "lastGame": _last_game(match, player),
            "name": me.name if me and me.has_chosen_name else "",
        },
    }
    response = render(request, "play/game.html", context)
    # The Back button would otherwise bring back a game that is long over.
    response["Cache-Control"] = "private, no-store"
    return response


@slow("pictures")
@require_safe
def invitation_code(request: HttpRequest, game_id: str) -> HttpResponse:
    return qr_response(f"{site_url(request)}/g/{load_match(game_id).id}")
