"""Handing a device to the next person."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from game.accounts.forms import form_page
from game.accounts.redirects import next_page
from game.common.old_tabs import from_any_tab
from game.events.actions.enter import give_up_controls
from game.events.class_people import classes_hosted_by
from game.events.views import hosting_link
from game.players.actions.sit import leave
from game.players.actor import current_player


@from_any_tab
@form_page
def leave_device(request: HttpRequest) -> HttpResponse:
    """A guest who teaches has no way back but her classes' links, so she is shown those first."""
    player = current_player(request)
    is_guest = player is not None and not (player.account_id or player.is_sitting)
    if request.method != "POST":
        classes = classes_hosted_by(player.pk) if player and is_guest else ()
        if not classes:
            return redirect("join")
        links = [(each, hosting_link(request, each)) for each in classes]
        return render(request, "people/leave.html", {"links": links})
    # An old tab's button, or a second tap, must not send away whoever has sat down since.
    if player and request.POST.get("player") == str(player.pk):
        if is_guest:
            give_up_controls(player)
        leave(request)
    return redirect(next_page(request, "join"))
