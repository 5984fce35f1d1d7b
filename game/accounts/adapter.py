"""Where allauth's flows meet players."""

from contextlib import suppress
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from game import limits
from game.accounts.actions.mail import ask_to_confirm
from game.accounts.actions.sign_up import sign_up
from game.accounts.forms import as_form_error
from game.accounts.passwords import sign_up_receipt
from game.accounts.queries.guests import has_anything_to_bring
from game.accounts.redirects import after_login
from game.accounts.views.email import tell_of_address
from game.common.refusal import Refusal
from game.common.shared_limits import spend_shared
from game.live.news import PlayerChanged, tell_after_commit
from game.models import Account
from game.names.rules import clean_name
from game.players.actor import current_player
from game.players.queries.logins import require_unbanned
from game.players.queries.names import require_free


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("That name and password do not match. Try again."),
    }

    def is_ajax(self, request: HttpRequest) -> bool:
        """These are pages, whatever a client's headers ask for."""
        return False

    def is_safe_url(self, url: str) -> bool:
        """allauth's own fails on an address that cannot be parsed."""
        hosts = {self.request.get_host(), urlsplit(settings.PUBLIC_URL).netloc}
        is_whole = url.startswith(("/", "http://", "https://"))
        return is_whole and url_has_allowed_host_and_scheme(url, hosts)

    def clean_username(self, username: str, shallow: bool = False) -> str:
        with as_form_error():
            name = clean_name(username)
            require_free(name)
        return name

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """`PasswordBackend` keeps the count of wrong passwords."""

    def save_user(
        self, request: HttpRequest, user: Account, form: Any, commit: bool = True
    ) -> Account:
        guest = current_player(request)
        if guest:
            require_unbanned(guest)
        spend_shared(request, limits.SIGN_UPS_PER_BROWSER, limits.SIGN_UPS_PER_ADDRESS)
        super().save_user(request, user, form, commit=False)
        user.password_receipt = sign_up_receipt(request)
        if guest and guest.is_pupil:
            # They stay their class's, and logging in ends their sitting.
            guest = None
        elif guest and form.cleaned_data["ask_first"] and has_anything_to_bring(guest):
            # Logging in sets the guest aside, and then asks whose the games are.
            guest = None
        sign_up(user, guest)
        # The account stands without it, and its settings offer to send the link again.
        with suppress(Refusal):
            ask_to_confirm(request, user)
            if user.email:
                tell_of_address(request, user)
        return user

    def post_login(self, request: HttpRequest, user: Account, **details: Any) -> HttpResponse:
        response: HttpResponse = super().post_login(request, user, **details)
        response["Location"] = after_login(request, response["Location"])
        return response

    def logout(self, request: HttpRequest) -> None:
        player = current_player(request)
        super().logout(request)
        if player:
            tell_after_commit(PlayerChanged(player.pk))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")
