"""How a pupil comes in: with a card, or by asking the teacher."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from game.common.secret_links import pass_secret_on
from game.events.access import roster_for
from game.events.codes import read_code
from game.events.lessons import lesson_for_card, names_to_pick
from game.players.actor import current_player_id


@require_safe
def scanned_card(request: HttpRequest) -> HttpResponse:
    return pass_secret_on(request, reverse("card"))


@require_safe
def card_page(request: HttpRequest) -> HttpResponse:
    return render(request, "groups/card.html", {"lesson": read_code(request.GET.get("lesson", ""))})


@never_cache
@require_safe
def after_card(request: HttpRequest) -> HttpResponse:
    """To the class's lesson if one is on, with no code to type, and else to the homework."""
    lesson = lesson_for_card(current_player_id(request))
    return redirect(f"{lesson.get_absolute_url()}#card" if lesson else "homework")


@never_cache
@require_safe
def forgotten_card(request: HttpRequest, code: str) -> HttpResponse:
    roster, player = roster_for(request, code), current_player_id(request)
    if roster.event.group is None or roster.event.status == "ended" or roster.place_of(player):
        return redirect(roster.event)
    context = {"event": roster.event, "choices": names_to_pick(roster.event)}
    return render(request, "groups/forgotten.html", context)
