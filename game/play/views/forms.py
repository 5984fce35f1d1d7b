"""The pages on which a game is chosen and set up."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from game.play.views.variants import DESCRIPTIONS
from game.referee.clocks import pool_control
from game.referee.terms import PRESETS, Mode
from game.sim.house_bots import HOUSE_BOTS
from game.sim.variants import CLASSIC, Variant


@require_safe
def more_games(request: HttpRequest) -> HttpResponse:
    others = [about for about in DESCRIPTIONS.values() if about.variant is not CLASSIC]
    return render(request, "play/more_games.html", {"games": others})


def _when_rated(variant: Variant) -> Mapping[str, object]:
    """The form's values for what a rated match must have, or gets unless another is chosen."""
    control = pool_control(variant)
    games = PRESETS["friend"].as_rated(variant).games
    return {"games": games, "clock": f"{control.seconds}+{control.increment}"}


@require_safe
def new_game(request: HttpRequest, mode: Mode) -> HttpResponse:
    chosen = DESCRIPTIONS.get(request.GET.get("variant", ""), DESCRIPTIONS["classic"])
    context = {
        "mode": mode,
        "choices": [(about, _when_rated(about.variant)) for about in DESCRIPTIONS.values()],
        "chosen": chosen,
        "house_bots": [bot.name for bot in HOUSE_BOTS.values()],
    }
    return render(request, "play/new.html", context)
