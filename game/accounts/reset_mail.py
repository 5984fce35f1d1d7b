"""Mails reset links from a thread of its own.

A request only joins the queue. Even the search for accounts happens here, and on this thread's own
beat, so that nothing in the answer or its timing depends on whether the address has any.
"""

import logging
import threading
import time
from queue import Full, Queue
from typing import NamedTuple

from allauth.account.forms import default_token_generator
from allauth.account.utils import filter_users_by_email, user_pk_to_url_str
from django.conf import settings
from django.core import mail
from django.db import connection
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _

from game.common.outages import DATABASE_AWAY
from game.common.refusal import Refusal
from game.models import Account

logger = logging.getLogger(__name__)

MAX_LINKS_SENT = 40
"""For one request. Accounts may share an address, as a class may share its teacher's."""
MOST_WAITING = 200

_EVERY_SECONDS = 1
_TRY_AGAIN_SECONDS = 60


class _Asked(NamedTuple):
    email: str
    site_url: str
    language: str | None


_waiting: Queue[_Asked] = Queue(MOST_WAITING)


def ask_for_links(request: HttpRequest, email: str) -> None:
    try:
        _waiting.put_nowait(_Asked(email, _site_url(request), translation.get_language()))
    except Full:
        message = _("Too much mail is waiting to be sent. Try again in a minute.")
        raise Refusal("unavailable", message, retry_after=_TRY_AGAIN_SECONDS) from None


def _site_url(request: HttpRequest) -> str:
    """Never from the Host header, with which a stranger could aim the link at themselves."""
    host, port = request.META["SERVER_NAME"], request.META["SERVER_PORT"]
    listening_at = f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
    return settings.PUBLIC_URL or settings.NETWORK_URL or listening_at


def start() -> None:
    threading.Thread(target=_keep_sending, name="mail", daemon=True).start()


def _keep_sending() -> None:
    while True:
        time.sleep(_EVERY_SECONDS)
        try:
            send_waiting()
        except DATABASE_AWAY as failure:
            logger.error("Could not send a password reset without the database: %r", failure)
        except Exception:
            logger.exception("Could not send a password reset")
        finally:
            connection.close()


def send_waiting() -> None:
    while not _waiting.empty():
        asked = _waiting.get()
        accounts = filter_users_by_email(asked.email, is_active=True, prefer_verified=True)
        oldest = sorted(accounts, key=lambda account: account.pk)[:MAX_LINKS_SENT]
        with translation.override(asked.language):
            messages = [_message(account, asked.site_url) for account in oldest]
        try:
            mail.get_connection().send_messages(messages)
        except OSError as failure:
            logger.error("Could not send a password reset. Check EMAIL_URL: %r", failure)


def _message(account: Account, site_url: str) -> mail.EmailMessage:
    """To the stored address: what was typed may only resemble it."""
    parts = user_pk_to_url_str(account), default_token_generator.make_token(account)
    link = site_url + reverse("account_reset_password_from_key", args=parts)
    context = {"username": account.username, "password_reset_url": link}
    subject, body = (
        render_to_string(f"account/email/password_reset_key_{part}.txt", context).strip()
        for part in ("subject", "message")
    )
    return mail.EmailMessage(subject, body, to=[account.email])
