"""The pages on which players look after their name, their account and their data."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.models import EmailAddress
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.accounts.actions.delete import delete_player
from game.accounts.actions.merge import merge_guest
from game.accounts.forms import ConfirmForm, EmailForm, NameForm, as_form_error
from game.accounts.queries.guests import guest_to_bring
from game.accounts.queries.personal_data import personal_data
from game.common import limits
from game.common.numbers import whole_number
from game.common.refusal import Refusal
from game.models import Account, Player
from game.play.queries.games import games_of
from game.play.queries.streaks import running_streak
from game.players.actions.rename import rename
from game.players.actor import acting_player, current_player
from game.players.queries.logins import require_unbanned
from game.players.queries.names import held_names

_form_page = require_http_methods(["GET", "HEAD", "POST"])


def _posted(request: HttpRequest) -> Any:
    return request.POST if request.method == "POST" else None


def _existing_player(request: HttpRequest) -> Player:
    if player := current_player(request):
        return player
    raise Refusal("not_found", _("Nothing is stored about you. Play a game, or log in."))


def _onward(request: HttpRequest, otherwise: str) -> HttpResponse:
    wanted = request.POST.get("next") or request.GET.get("next", "")
    is_ours = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return redirect(wanted if is_ours else otherwise)


class SignUpView(allauth.SignupView):
    def get_initial(self) -> dict[str, Any]:
        guest = current_player(self.request)
        return {"username": guest.name} if guest and guest.has_chosen_name else {}

    def form_valid(self, form: Any) -> Any:
        try:
            return super().form_valid(form)
        except ValidationError as problem:
            # The name was taken after it was checked, or the guest is banned.
            form.add_error(None, problem)
            return self.form_invalid(form)


@_form_page
def settings_page(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    form = NameForm(_posted(request), initial={"name": player.name if player else ""})
    if form.is_valid():
        try:
            with as_form_error():
                player = acting_player(request)
                limits.RENAMES_PER_PLAYER.spend(player.pk)
                if not rename(player, form.cleaned_data["name"]):
                    messages.success(request, _("Your name is now %s.") % player.name)
            return redirect("account")
        except ValidationError as problem:
            form.add_error("name", problem)
    context = {
        "form": form,
        "held": held_names(player.pk) if player else (),
        "guest": guest_to_bring(request),
    }
    return render(request, "people/account.html", context)


@login_required
@_form_page
def change_email(request: HttpRequest) -> HttpResponse:
    account = request.user
    assert isinstance(account, Account)
    form = EmailForm(account, _posted(request), initial={"email": account.email})
    if not form.is_valid():
        return render(request, "people/email.html", {"form": form})
    EmailAddress.objects.filter(user=account).delete()
    account.email = form.cleaned_data["email"].lower()
    account.save(update_fields=["email"])
    messages.success(request, _("Email saved.") if account.email else _("Email removed."))
    return redirect("account")


@login_required
@_form_page
def bring(request: HttpRequest) -> HttpResponse:
    """Asks whether the games that a guest played in this browser are the account's own."""
    guest, owner = guest_to_bring(request), _existing_player(request)
    if guest is None:
        return _onward(request, "profile")
    if request.method == "POST":
        if request.POST.get("answer") == "yes":
            merge_guest(guest, acting_player(request))
            messages.success(request, _("The games are now in your account."))
        return _onward(request, "profile")
    context = {
        "guest": guest,
        "games": games_of(guest.pk).count(),
        "entries": guest.entries.count(),
        "guest_streak": running_streak(guest.pk),
        "own_streak": running_streak(owner.pk),
    }
    return render(request, "people/bring.html", context)


@require_safe
def download(request: HttpRequest) -> HttpResponse:
    player = _existing_player(request)
    limits.DOWNLOADS_PER_PLAYER.spend(player.pk)
    headers = {"Content-Disposition": 'attachment; filename="six-dots.json"'}
    return JsonResponse(
        personal_data(player), json_dumps_params={"ensure_ascii": False}, headers=headers
    )


@_form_page
def delete(request: HttpRequest) -> HttpResponse:
    player = _existing_player(request)
    if player.account is None:
        # Otherwise this button would lift a guest's ban.
        require_unbanned(player)
    form = ConfirmForm(player.account, _posted(request))
    if not form.is_valid():
        return render(request, "people/delete.html", {"form": form})
    get_adapter().logout(request)
    delete_player(player)
    messages.success(request, _("Everything has been deleted."))
    return redirect("account_login")


@require_POST
def read_notices(request: HttpRequest) -> HttpResponse:
    """Up to the last one shown, so that a newer one is not lost unseen."""
    last = whole_number(request.POST.get("last", ""))
    if player := current_player(request):
        player.notices.filter(pk__lte=last).update(is_unread=False)
    return _onward(request, "home")
