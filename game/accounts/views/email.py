"""An account's email address, which gets reset links only once it is confirmed."""

from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game.accounts.actions.mail import ask_to_confirm, set_email
from game.accounts.forms import ConfirmForm, EmailForm, form_page, posted
from game.accounts.mail_links import account_to_confirm
from game.common.old_tabs import from_any_tab
from game.common.slow_queue import slow
from game.common.wording import isolated
from game.models import Account


def _own_account(request: HttpRequest) -> Account:
    assert isinstance(request.user, Account)
    return request.user


def tell_of_address(request: HttpRequest, account: Account) -> None:
    if not account.email:
        message = _("Email removed.")
    elif account.is_email_confirmed or not settings.CAN_SEND_MAIL:
        message = _("Email saved.")
    else:
        message = _("A link is on its way to %(address)s. Open it to confirm the address.")
    messages.success(request, message % {"address": isolated(account.email)})


@slow("accounts", when_sent=True)
@login_required
@form_page
def change(request: HttpRequest) -> HttpResponse:
    account = _own_account(request)
    form = EmailForm(account, posted(request), initial={"email": account.email})
    if not form.is_valid():
        context = {"form": form, "can_send_mail": settings.CAN_SEND_MAIL}
        return render(request, "people/email.html", context)
    set_email(request, account, form.cleaned_data["email"])
    tell_of_address(request, account)
    return redirect("account")


@login_required
@require_POST
def send_link_again(request: HttpRequest) -> HttpResponse:
    account = _own_account(request)
    ask_to_confirm(request, account)
    tell_of_address(request, account)
    return redirect("account")


@slow("accounts", when_sent=True)
@from_any_tab
@form_page
def confirm(request: HttpRequest, key: str) -> HttpResponse:
    """It takes the account's login or password too: a mistyped address is a stranger's."""
    account = account_to_confirm(key)
    if account is None:
        return render(request, "people/confirm_email.html")
    is_owner = request.user == account
    form = ConfirmForm(None if is_owner else account, posted(request))
    if not account.is_email_confirmed and form.is_valid():
        Account.objects.filter(pk=account.pk, email=account.email).update(is_email_confirmed=True)
        return redirect(request.path)
    return render(request, "people/confirm_email.html", {"form": form, "account": account})
