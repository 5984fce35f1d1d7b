"""Asks whether the games that a guest played in this browser are the account's own."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from game.accounts.actions.merge import merge_guest, take_own_entries
from game.accounts.forms import form_page
from game.accounts.queries.guests import (
    entries_saved_as,
    guest_to_bring,
    is_gone,
    other_names,
)
from game.accounts.redirects import next_page
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.events.queries import hosted_by, joined_by
from game.learn.queries.progress import has_progress
from game.models import Departure, Player
from game.play.queries.games import games_of
from game.play.queries.streaks import running_streak
from game.players.actor import acting_player, current_player


@slow("data")
@login_required
@form_page
def bring(request: HttpRequest) -> HttpResponse:
    guest, owner = guest_to_bring(request), current_player(request)
    if guest and request.method == "POST":
        _act_on_answer(request, guest)
    if guest is None or owner is None or request.method == "POST":
        return redirect(next_page(request, "profile"))
    names = other_names(guest, owner.name)
    context = {
        "guest": guest,
        "games": games_of(guest.pk).count(),
        "entries": guest.entries.count(),
        "hosted": list(hosted_by(guest.pk).values_list("name", flat=True)),
        "joined": list(joined_by(guest.pk).values_list("name", flat=True)),
        "has_progress": has_progress(guest),
        "other_names": names,
        "has_own_entries": bool(names and entries_saved_as(guest, owner.name)),
        "guest_streak": running_streak(guest.pk),
        "own_streak": running_streak(owner.pk),
    }
    return render(request, "people/bring.html", context)


def _act_on_answer(request: HttpRequest, guest: Player) -> None:
    move = {"yes": merge_guest, "own": take_own_entries}.get(request.POST.get("answer", ""))
    if move is None:
        return
    try:
        move(guest, acting_player(request))
    except Refusal:
        # Unless the same answer, sent twice, has merged the guest already.
        if not is_gone(guest.pk):
            raise
    if Departure.objects.filter(player=guest.pk).exists():
        message = _("The games are moving to your account. All will be there in a minute or two.")
    else:
        message = _("The games are now in your account.")
    messages.success(request, message)
