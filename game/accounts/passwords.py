"""Every check of a password, so that wrong ones are slowed wherever they are typed."""

import hashlib
from typing import Any

from django.contrib.auth.backends import ModelBackend
from django.contrib.auth.hashers import make_password
from django.http import HttpRequest
from django.middleware.csrf import get_token

from game import limits
from game.common.shared_limits import browser_of
from game.models import Account
from game.names.keys import caseless
from game.players.actor import network_of
from game.players.queries.names import find_account


def fingerprint(text: str) -> str:
    """Stands for a name or an email address in a limit's key."""
    return hashlib.sha256(caseless(text).encode()).hexdigest()[:32]


def sign_up_receipt(request: HttpRequest) -> str:
    """Stands for the CSRF cookie, which the browser keeps until an answer logs it in."""
    get_token(request)
    return hashlib.sha256(request.META["CSRF_COOKIE"].encode()).hexdigest()


def account_with(request: HttpRequest, name: str, password: str) -> Account | None:
    """Refuses with `rate_limited` after too many misses, whether or not the name exists."""
    who, network = fingerprint(name), network_of(request)
    # Narrowest first, so that one guesser's refused tries do not use up the wider allowances.
    charges = (
        (limits.WRONG_PASSWORDS_PER_NAME_AND_ADDRESS, f"{who}:{network}"),
        (limits.WRONG_PASSWORDS_PER_BROWSER, browser_of(request, network)),
        (limits.WRONG_PASSWORDS_PER_NAME, who),
        (limits.WRONG_PASSWORDS_PER_ADDRESS, network),
    )
    # Nor may an address that has none left go on using up other people's names.
    limits.WRONG_PASSWORDS_PER_ADDRESS.require_unspent(network)
    for limit, key in charges:
        limit.spend(key)
    account = find_account(name)
    if account is None:
        # Takes as long as a real check.
        make_password(password)
    if not (account and account.check_password(password) and account.is_active):
        return None
    for limit, key in charges:
        limit.refund(key)
    return account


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
