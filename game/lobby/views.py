"""The lobby, and the page of a player's blocks."""

from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.lobby.queries import blocks_by, list_bots, read_lobby
from game.play.views.variants import FOR_TWO, Description
from game.players.actor import current_player, current_player_id
from game.referee.clocks import pool_control
from game.sim.variants import CLASSIC


class _Pool(NamedTuple):
    about: Description
    clock: str


def _pool(about: Description) -> _Pool:
    control = pool_control(about.variant)
    times = {"minutes": control.seconds // 60, "increment": control.increment}
    return _Pool(about, _("%(minutes)s min + %(increment)s s") % times)


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    if (player := current_player(request)) and player.is_pupil:
        return redirect("join")
    main, *others = map(_pool, FOR_TWO)
    context = {
        "main": main,
        "others": others,
        "bots": [bot for bot in list_bots(CLASSIC.id) if bot.online],
        "page": {
            "lobby": read_lobby().seen_by(current_player_id(request)),
            "isPlayer": current_player_id(request) is not None,
            "variants": {
                about.variant.id: {"name": about.name, "dots": about.variant.dots}
                for about in FOR_TWO
            },
        },
    }
    response = render(request, "lobby/lobby.html", context)
    response["Cache-Control"] = "private, no-store"
    return response


@require_safe
def blocks(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/blocks.html", {"blocks": blocks_by(current_player_id(request))})
