"""Every check of a password, so that wrong ones are slowed wherever they are typed."""

import hashlib
import math
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.middleware.csrf import get_token
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game import limits
from game.common.refusal import Refusal
from game.common.shared_limits import browser_of, network_of
from game.models import Account
from game.names.keys import caseless
from game.players.queries.names import find_account


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()


def fingerprint(text: str) -> str:
    """Stands for a name or an email address in a limit's key."""
    return _digest(caseless(text))[:32]


def sign_up_receipt(request: HttpRequest) -> str:
    """Stands for the CSRF cookie, which the browser keeps until an answer logs it in."""
    get_token(request)
    return _digest(request.META["CSRF_COOKIE"])


def form_receipt(request: HttpRequest) -> str:
    """Stands for one showing of a form, since Django masks its token anew each time."""
    return _digest(request.POST.get("csrfmiddlewaretoken") or get_token(request))


def account_with(request: HttpRequest, name: str, password: str) -> Account | None:
    """Refuses with `rate_limited` after too many misses, whether or not the name exists."""
    account, network = find_account(name), network_of(request)
    # Misses count against one password, so a new one lifts the lock, however it was set.
    who = fingerprint(name + (account.password if account else ""))
    # Narrowest first, so that one guesser's refused tries do not use up the wider allowances.
    charges = (
        (limits.WRONG_PASSWORDS_PER_NAME_AND_ADDRESS, f"{who}:{network}"),
        (limits.WRONG_PASSWORDS_PER_BROWSER, browser_of(request, network)),
        (limits.WRONG_PASSWORDS_PER_NAME, who),
        (limits.WRONG_PASSWORDS_PER_ADDRESS, network),
    )
    try:
        # Nor may an address that has none left go on using up other people's names.
        limits.WRONG_PASSWORDS_PER_ADDRESS.require_unspent(network)
        for limit, key in charges:
            limit.spend(key)
    except Refusal as too_fast:
        raise _locked_out(too_fast) from None
    if account is None:
        # Takes as long as a real check.
        make_password(password)
    if not (account and account.check_password(password) and account.is_active):
        return None
    for limit, key in charges:
        limit.refund(key)
    return account


def _locked_out(too_fast: Refusal) -> Refusal:
    minutes = math.ceil(too_fast.details["retry_after"] / 60)
    message = ngettext(
        "Too many wrong passwords. Try again in %(minutes)d minute, or reset your password.",
        "Too many wrong passwords. Try again in %(minutes)d minutes, or reset your password.",
        minutes,
    )
    way_on = reverse("account_reset_password"), _("Reset your password")
    return Refusal(too_fast.code, message % {"minutes": minutes}, way_on=way_on, **too_fast.details)


class PasswordBackend(ModelBackend):
    def authenticate(
        self,
        request: HttpRequest | None,
        username: str | None = None,
        password: str | None = None,
        **others: Any,
    ) -> Account | None:
        if request is None or username is None or password is None:
            return None
        return account_with(request, username, password)
