"""allauth's pages that give a browser a new cookie, made safe to send twice.

A repeat comes with the old cookies if the first answer was lost, and otherwise with the new
cookies and the old form's CSRF token. Either way it ends where the first would have.
"""

from collections.abc import Callable
from typing import Any

from allauth.account import views as allauth
from allauth.account.utils import perform_login, url_str_to_user_pk
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.urls import reverse
from django.views.decorators.csrf import csrf_exempt, csrf_protect

from game.accounts.passwords import account_with, sign_up_receipt
from game.accounts.redirects import after_login, next_page
from game.common.numbers import whole_number
from game.models import Account
from game.players.actor import current_player
from game.players.queries.names import find_account

View = Callable[..., HttpResponse]


def _allowing_repeat(view: View) -> View:
    """Logging in changes the CSRF token. A stale form changes nothing, and is sent onward."""
    protected = csrf_protect(view)

    @csrf_exempt
    def wrapper(request: HttpRequest, **parts: str) -> HttpResponse:
        response = protected(request, **parts)
        if response.status_code == 403 and request.user.is_authenticated:
            return redirect(after_login(request, next_page(request, "profile")))
        return response

    return wrapper


def _log_in_if_password_is_set(
    request: HttpRequest, account: Account | None, page: str
) -> HttpResponse | None:
    """If the form's new password is the account's already, the form has done its work."""
    password = request.POST.get("password1")
    if not (account and password and account_with(request, account.username, password)):
        return None
    response: HttpResponse = perform_login(request, account, redirect_url=page)
    return response


def _confirm_new_password(
    request: HttpRequest, account: Account | None, route: str
) -> HttpResponse | None:
    if response := _log_in_if_password_is_set(request, account, reverse(route)):
        messages.success(request, render_to_string("account/messages/password_changed.txt"))
    return response


class _SignUpView(allauth.SignupView):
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

    def form_invalid(self, form: Any) -> Any:
        """The name may be taken by this very form. A classmate's matching password is not that."""
        request = self.request
        account = find_account(request.POST.get("username", ""))
        if account and account.password_receipt != sign_up_receipt(request):
            account = None
        logged_in = _log_in_if_password_is_set(request, account, next_page(request, "profile"))
        return logged_in or super().form_invalid(form)


sign_up = _allowing_repeat(_SignUpView.as_view())
log_in = _allowing_repeat(allauth.login)


def change_password(request: HttpRequest) -> HttpResponse:
    response: HttpResponse = allauth.password_change(request)
    if request.method == "POST" and not (
        request.user.is_authenticated and response.status_code == 302
    ):
        named = Account.objects.filter(pk=whole_number(request.POST.get("account", "")))
        return _confirm_new_password(request, named.first(), "account") or response
    return response


@_allowing_repeat
def reset_password(request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
    response: HttpResponse = allauth.password_reset_from_key(request, uidb36=uidb36, key=key)
    if request.method == "POST" and getattr(response, "context_data", {}).get("token_fail"):
        named = Account.objects.filter(pk=url_str_to_user_pk(uidb36))
        return _confirm_new_password(request, named.first(), "profile") or response
    return response
