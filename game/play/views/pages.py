"""The pages on which games are set up, played and found again."""

import io

import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.common.addresses import is_local_only, site_url
from game.live.clock import service_clock
from game.play.actions.change import current_match
from game.play.queries.games import as_matches, games_of, load_match
from game.play.queries.streaks import best_streak, streak_games, streak_to_resume, unsaved_streaks
from game.play.state import state_for
from game.play.views.summaries import summarise
from game.play.views.variants import DESCRIPTIONS, rules_for_browser
from game.players.actor import current_player, current_player_id
from game.referee.match import Match, Mode, Seat
from game.referee.seating import set_up
from game.sim.position import Position
from game.sim.variants import CLASSIC

_GAMES_LISTED = 30
_CLOCKS = ((1, 0), (2, 2), (5, 3), (10, 5))
"""Minutes, and seconds of increment."""


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    """The streak game. Until a dot is picked it is a blank board that is stored nowhere."""
    player = current_player_id(request)
    if player and (match := streak_to_resume(player)):
        return _game_page(request, match, player, is_home=True)
    nobody = Seat("human", player or 0)
    blank = set_up(0, mode="streak", position=Position.start(CLASSIC), host=nobody, seat=0)
    return _game_page(request, blank._replace(id=""), nobody.player, is_home=True)


@require_safe
def game(request: HttpRequest, game_id: str) -> HttpResponse:
    return _game_page(request, current_match(game_id), current_player_id(request), is_home=False)


def _game_page(
    request: HttpRequest, match: Match, player: int | None, *, is_home: bool
) -> HttpResponse:
    state = state_for(match, service_clock.reading(), player)
    is_own_streak = match.mode == "streak" and bool(state["your_seats"])
    me = current_player(request)
    link = f"{site_url(request)}/g/{match.id}"
    context = {
        "match": match,
        "host": match.seats[match.host],
        "is_home": is_home,
        "is_own_streak": is_own_streak,
        "about": DESCRIPTIONS[match.variant.id],
        "pen_names": (_("Orange"), _("Blue"), _("Green")),
        "link": link,
        "link_is_local": is_local_only(link),
        "page": {
            "state": state,
            "rules": rules_for_browser(match.variant),
            "best": best_streak(streak_games(player)) if player and is_own_streak else 0,
            "name": me.name if me and me.has_chosen_name else "",
        },
    }
    response = render(request, "play/game.html", context)
    # The Back button would otherwise bring back a game that is long over.
    response["Cache-Control"] = "private, no-store"
    return response


@require_safe
def invitation_code(request: HttpRequest, game_id: str) -> HttpResponse:
    picture = io.BytesIO()
    code = segno.make(f"{site_url(request)}/g/{load_match(game_id).id}", micro=False)
    code.save(picture, kind="svg", dark="#26211b", light="#fff", border=3, omitsize=True)
    return HttpResponse(picture.getvalue(), content_type="image/svg+xml")


@require_safe
def new_game(request: HttpRequest, mode: Mode) -> HttpResponse:
    chosen = DESCRIPTIONS.get(request.GET.get("variant", ""), DESCRIPTIONS["classic"])
    context = {"mode": mode, "variants": DESCRIPTIONS.values(), "chosen": chosen, "clocks": _CLOCKS}
    return render(request, "play/new.html", context)


@require_safe
def your_games(request: HttpRequest) -> HttpResponse:
    context = {}
    if player := current_player_id(request):
        games = games_of(player).order_by("-created_at")
        lists = {
            "unfinished": games.filter(finished_at=None),
            "unsaved": unsaved_streaks(player)[:_GAMES_LISTED],
            "finished": games.filter(status="finished")[:_GAMES_LISTED],
        }
        # Solo games are capped apart, so that they cannot crowd out one that a friend waits in.
        unfinished = lists.pop("unfinished")
        context = {
            name: [summarise(match, player) for match in as_matches(found)]
            for name, found in lists.items()
        }
        context["unfinished"] = [
            summarise(match, player)
            for modes in (("streak",), ("friend",), ("practice", "local"))
            for match in as_matches(unfinished.filter(mode__in=modes)[:_GAMES_LISTED])
        ]
    return render(request, "play/games.html", context)
