"""The pages on which a game is chosen and set up."""

from collections.abc import Mapping

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.play.views.variants import DESCRIPTIONS, describe
from game.referee.clocks import pool_control
from game.referee.terms import PRESETS, Mode
from game.sim.house_bots import HOUSE_BOTS
from game.sim.variants import CLASSIC, PLAYABLE, Variant

_HEADINGS: dict[Mode, tuple[Promise | str, Promise | str]] = {
    "friend": (_("Challenge a friend"), _("Send a link. Nobody needs an account.")),
    "practice": (
        _("Practise with the AI"),
        _("With undo and hints. It never touches your streak."),
    ),
    "local": (_("Pass-and-play"), _("Take turns on this one device.")),
}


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
    variant = PLAYABLE.get(request.GET.get("variant", ""), CLASSIC)
    title, lede = _HEADINGS[mode]
    if mode == "friend" and request.GET.get("opponent"):
        title, lede = _("Choose a game for your challenge"), ""
    context = {
        "mode": mode,
        "title": title,
        "lede": lede,
        "choices": [(about, _when_rated(about.variant)) for about in DESCRIPTIONS.values()],
        "chosen": describe(variant),
        "is_board": variant.id not in DESCRIPTIONS,
        "is_challenge": "opponent" in request.GET or "rated" in request.GET,
        "day_choices": (1, 3, 7, 14),
        "usual_days": 3,
        "house_bots": [bot.name for bot in HOUSE_BOTS.values()],
    }
    return render(request, "play/new.html", context)
