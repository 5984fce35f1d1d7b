"""The links that are mailed, and whose they are."""

from datetime import timedelta

from allauth.account.forms import default_token_generator
from allauth.account.utils import url_str_to_user_pk, user_pk_to_url_str
from django.core import signing
from django.urls import reverse

from game.accounts.passwords import fingerprint
from game.models import Account

CONFIRM_WITHIN = timedelta(days=7)

_SALT = "confirm-email"


def reset_path(account: Account) -> str:
    parts = user_pk_to_url_str(account), default_token_generator.make_token(account)
    return reverse("account_reset_password_from_key", args=parts)


def account_to_reset(uidb36: str) -> Account | None:
    return Account.objects.filter(pk=url_str_to_user_pk(uidb36), is_active=True).first()


def may_reset(account: Account, key: str) -> bool:
    return bool(default_token_generator.check_token(account, key))


def confirm_path(account: Account) -> str:
    key = signing.dumps([account.pk, fingerprint(account.email)], salt=_SALT)
    return reverse("confirm-email", args=[key])


def account_to_confirm(key: str) -> Account | None:
    """None if the link is too old, or the account has another address by now."""
    try:
        number, address = signing.loads(key, salt=_SALT, max_age=CONFIRM_WITHIN)
    except signing.BadSignature:
        return None
    account = Account.objects.filter(pk=number).first()
    return account if account and fingerprint(account.email) == address else None
