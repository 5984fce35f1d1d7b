"""Asking for mail. A request only stores what is owed, and `mail_sender` sends it."""

from datetime import timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.conf import settings
from django.http import HttpRequest
from django.utils import timezone, translation
from django.utils.translation import gettext as _

from game import limits
from game.accounts.passwords import fingerprint
from game.common.refusal import Refusal
from game.common.shared_limits import browser_of, network_of
from game.live.jobs import wake_jobs
from game.models import Account, OwedMail
from game.players.actions.guard import for_account

MOST_WAITING = 5_000

_FIRST_TRY_AFTER = timedelta(seconds=1)
"""So that the sender's work shows in the timing of no answer."""
_TRY_AGAIN_SECONDS = 60


def ask_for_reset_links(request: HttpRequest, address: str) -> None:
    """Does the same work whether or not any account has the address."""
    network = network_of(request)
    # An address that has none left must not go on using up other people's emails.
    limits.RESETS_PER_ADDRESS.require_unspent(network)
    limits.RESETS_PER_BROWSER.spend(browser_of(request, network))
    limits.RESETS_PER_EMAIL.spend(fingerprint(address))
    limits.RESETS_PER_ADDRESS.spend(network)
    mail = _new_mail(request, address.lower())
    same = OwedMail.objects.filter(account=None, address=mail["address"])
    if not same.update(**mail):
        OwedMail.objects.create(kind=OwedMail.Kind.RESET, **mail)
    wake_jobs(OwedMail)


def ask_to_confirm(request: HttpRequest, account: Account) -> None:
    if not (settings.CAN_SEND_MAIL and account.email) or account.is_email_confirmed:
        return
    limits.CONFIRMATIONS_PER_ACCOUNT.spend(account.pk)
    limits.CONFIRMATIONS_PER_EMAIL.spend(fingerprint(account.email))
    mail = _new_mail(request, account.email)
    with for_account(account):
        OwedMail.objects.update_or_create(mail, account=account, kind=OwedMail.Kind.CONFIRM)
        wake_jobs(OwedMail)


def set_email(request: HttpRequest, account: Account, address: str) -> None:
    """The old address stops at once, with the links that it was sent."""
    with for_account(account):
        if address.lower() != account.email.lower():
            EmailAddress.objects.filter(user=account).delete()
            account.owed_mail.all().delete()
            account.email, account.is_email_confirmed = address.lower(), False
            account.save(update_fields=["email", "is_email_confirmed"])
        ask_to_confirm(request, account)


def _new_mail(request: HttpRequest, address: str) -> dict[str, Any]:
    if OwedMail.objects.count() >= MOST_WAITING:
        message = _("Too much mail is waiting to be sent. Try again in a minute.")
        raise Refusal("unavailable", message, retry_after=_TRY_AGAIN_SECONDS)
    now = timezone.now()
    return {
        "address": address,
        "site_url": _site_url(request),
        "language": translation.get_language(),
        "asked_at": now,
        "due_at": now + _FIRST_TRY_AFTER,
        "tries": 0,
    }


def _site_url(request: HttpRequest) -> str:
    """Never from the Host header, with which a stranger could aim the link at themselves."""
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    listening_at = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return settings.PUBLIC_URL or settings.NETWORK_URL or listening_at
