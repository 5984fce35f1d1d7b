"""The pages on which players look after their name, their account and their data."""

from allauth.account.adapter import get_adapter
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from game import limits
from game.accounts.actions.delete import delete_player
from game.accounts.data_file import data_file
from game.accounts.forms import ConfirmForm, NameForm, as_form_error, form_page, posted
from game.accounts.queries.guests import guest_to_bring, is_gone
from game.accounts.redirects import next_page
from game.common.downloads import as_download
from game.common.numbers import whole_number
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.common.wording import isolated
from game.events.queries import private_events
from game.groups.queries import taught_only_by
from game.models import Departure, Player
from game.models.login import HANDED_BACK_KEY
from game.players.actions.rename import rename
from game.players.actor import acting_player, current_player
from game.players.queries.logins import require_unbanned
from game.players.queries.names import held_names


def _existing_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refusal("not_found", _("Nothing is stored about you. Play a game, or log in."))


@form_page
def settings_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    form = NameForm(posted(request), initial={"name": player.name if player else ""})
    if form.is_valid():
        try:
            with as_form_error():
                player = acting_player(request)
                limits.RENAMES_PER_PLAYER.spend(player.pk)
                if not rename(player, form.cleaned_data["name"]):
                    message = _("Your name is now %(name)s.") % {"name": isolated(player.name)}
                    messages.success(request, message)
            return redirect("account")
        except ValidationError as problem:
            form.add_error("name", problem)
    context = {
        "form": form,
        "held": held_names(player.pk) if player else (),
        "guest": guest_to_bring(request),
        "can_send_mail": settings.CAN_SEND_MAIL,
    }
    return render(request, "people/account.html", context)


@slow("data")
@never_cache
@require_safe
def download(request: HttpRequest) -> HttpResponse:
    player = _existing_player(request)
    limits.DOWNLOADS_PER_PLAYER.spend(player.pk)
    headers = as_download(".json")
    return HttpResponse(data_file(player), "application/json", headers=headers)


@slow("accounts", when_sent=True)
@form_page
def delete(request: HttpRequest) -> HttpResponse:
    if request.method == "POST" and not _is_for_the_current_player(request):
        return _after_deletion(request)
    player = _existing_player(request)
    if player.has_card:
        raise Refusal("not_allowed", _("Ask your teacher, who can delete your name and games."))
    if player.account is None:
        # Otherwise this button would lift a guest's ban.
        require_unbanned(player)
    form = ConfirmForm(player.account, posted(request))
    if form.is_valid():
        delete_player(player)
    if not is_gone(player.pk):
        context = {
            "form": form,
            "player": player,
            "is_in_audit_log": player.notices.exists(),
            "classes": private_events().filter(owner=player, group=None).count()
            + taught_only_by(player.pk).count(),
        }
        return render(request, "people/delete.html", context)
    get_adapter().logout(request)
    return _after_deletion(request)


def _is_for_the_current_player(request: HttpRequest) -> bool:
    """Deleting an account hands the browser back to a guest, whom a repeat must not delete."""
    player = current_player(request)
    if player is None or ("password" in request.POST and request.session.get(HANDED_BACK_KEY)):
        return False
    return request.POST.get("player", str(player.pk)) == str(player.pk)


def _after_deletion(request: HttpRequest) -> HttpResponse:
    player = whole_number(request.POST.get("player", ""))
    if not is_gone(player):
        messages.warning(request, _("Nothing was deleted, because you had been logged out."))
    elif Departure.objects.filter(player=player).exists():
        message = _("Your name is deleted. Your other data will be gone in a minute or two.")
        messages.success(request, message)
    else:
        messages.success(request, _("Your data has been deleted."))
    return redirect("account_login")


@require_POST
def read_notices(request: HttpRequest) -> HttpResponse:
    """Up to the last one shown, so that a newer one is not lost unseen."""
    last = whole_number(request.POST.get("last", ""))
    if player := current_player(request):
        player.notices.filter(pk__lte=last).update(is_unread=False)
    return redirect(next_page(request, "home"))
