"""The pages that give a browser a new cookie, made safe to send twice.

A repeat comes with the old cookies if the first answer was lost, and otherwise with the new
cookies and the old form's CSRF token. Either way it ends where the first would have.
"""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.urls import reverse

from game.accounts.forms import ResetForm, form_page, posted
from game.accounts.mail_links import account_to_reset, may_reset
from game.accounts.passwords import account_with, form_receipt, sign_up_receipt
from game.accounts.redirects import after_login, next_page
from game.common.numbers import whole_number
from game.common.old_tabs import View, from_any_tab
from game.common.slow_queue import slow
from game.models import Account
from game.players.actor import current_player
from game.players.queries.names import find_account


def _unless_logged_in(view: View) -> View:
    """A repeat that finds the browser logged in changes nothing, and is sent onward."""

    def wrapper(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and request.user.is_authenticated:
            return redirect(after_login(request, next_page(request, "profile")))
        return view(request)

    return wrapper


def _is_repeat(request: HttpRequest, account: Account, receipt: str) -> bool:
    """Whether this very form has given the account its password."""
    password = request.POST.get("password1", "")
    return (
        account.password_receipt == receipt
        and password == request.POST.get("password2")
        and account_with(request, account.username, password) is not None
    )


def _log_in(request: HttpRequest, account: Account, page: str) -> HttpResponse:
    if request.user.is_authenticated and request.user != account:
        get_adapter().logout(request)
    response: HttpResponse = perform_login(request, account, redirect_url=page)
    return response


def _after_new_password(request: HttpRequest, account: Account, route: str) -> HttpResponse:
    response = _log_in(request, account, reverse(route))
    messages.success(request, render_to_string("account/messages/password_changed.txt"))
    return response


class _SignUpView(allauth.SignupView):
    def get_initial(self) -> dict[str, Any]:
        guest = current_player(self.request)
        is_named = guest and guest.has_chosen_name and not guest.is_pupil
        return {"username": guest.name} if guest and is_named else {}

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
        if account and _is_repeat(request, account, sign_up_receipt(request)):
            return _log_in(request, account, next_page(request, "profile"))
        return super().form_invalid(form)


_hashing = slow("accounts", when_sent=True)
sign_up = _hashing(from_any_tab(_unless_logged_in(_SignUpView.as_view())))
log_in = _hashing(from_any_tab(_unless_logged_in(allauth.login)))
log_out = from_any_tab(allauth.logout)
ask_for_reset = from_any_tab(
    allauth.PasswordResetView.as_view(extra_context={"can_send_mail": settings.CAN_SEND_MAIL})
)


@_hashing
def change_password(request: HttpRequest) -> HttpResponse:
    account = Account.objects.filter(pk=whole_number(request.POST.get("account", ""))).first()
    if account and _is_repeat(request, account, form_receipt(request)):
        return _after_new_password(request, account, "account")
    response: HttpResponse = allauth.password_change(request)
    return response


@_hashing
@from_any_tab
@form_page
def reset_password(request: HttpRequest, uidb36: str, key: str) -> HttpResponse:
    """Not allauth's, which keeps one link at a time in the session."""
    account = account_to_reset(uidb36)
    if account and _is_repeat(request, account, form_receipt(request)):
        return _after_new_password(request, account, "profile")
    if not (account and may_reset(account, key)):
        return render(request, "account/password_reset_from_key.html")
    form = ResetForm(posted(request), user=account)
    if form.is_valid():
        form.save()
        return _after_new_password(request, account, "profile")
    context = {"form": form, "name": account.username}
    return render(request, "account/password_reset_from_key.html", context)
