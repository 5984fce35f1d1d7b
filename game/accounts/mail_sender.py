"""Sends the mail that is owed, and tries again for a day. Any number of processes may run it."""

import logging
from collections.abc import Callable
from datetime import datetime, timedelta
from smtplib import SMTPDataError, SMTPRecipientsRefused

from django.core.mail import EmailMessage
from django.db.models import F, Min, Q, QuerySet
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation

from game.accounts.mail_links import confirm_path, reset_path
from game.models import Account, OwedMail
from game.players.actions.lock import between_removals

logger = logging.getLogger(__name__)

MAX_LINKS_SENT = 40
"""For one request. Accounts may share an address, as a class may share its teacher's."""
TRIED_FOR = timedelta(days=1)

_FIRST_WAIT = timedelta(seconds=15)
_LONGEST_WAIT = timedelta(minutes=15)
_CLAIMED_FOR = timedelta(minutes=2)
"""Longer than a try can take. If its process dies, another then takes the mail over."""
_PATHS: dict[str, Callable[[Account], str]] = {
    OwedMail.Kind.RESET: reset_path,
    OwedMail.Kind.CONFIRM: confirm_path,
    OwedMail.Kind.UNUSED: lambda _account: reverse("class"),
}


def _due(now: datetime) -> QuerySet[OwedMail]:
    # Only a clock that was wrong can have put a try further off than the longest wait.
    return OwedMail.objects.filter(Q(due_at__lte=now) | Q(due_at__gt=now + 2 * _LONGEST_WAIT))


def seconds_until_due() -> float | None:
    """None if no mail is owed."""
    now = timezone.now()
    soonest: datetime | None = OwedMail.objects.aggregate(soonest=Min("due_at"))["soonest"]
    if soonest is None:
        return None
    return 0 if _due(now).exists() else (soonest - now).total_seconds()


def send_next(now: datetime) -> bool:
    """Deals with one mail that is due, and says whether there was one."""
    mail = _due(now).select_related("account").order_by("tries", "due_at", "pk").first()
    if mail is None:
        return False
    claimed_until = now + _CLAIMED_FOR
    unclaimed = OwedMail.objects.filter(pk=mail.pk, due_at=mail.due_at)
    if mail.account is None:
        with between_removals():
            if unclaimed.delete()[0]:
                _owe_each_account(mail)
    elif unclaimed.update(due_at=claimed_until, tries=F("tries") + 1):
        # If it is asked for again meanwhile, the row is no longer this try's to change.
        claimed = OwedMail.objects.filter(pk=mail.pk, due_at=claimed_until)
        if problem := _try_sending(mail, mail.account, now):
            wait = min(_FIRST_WAIT * 2 ** min(mail.tries, 10), _LONGEST_WAIT)
            claimed.update(due_at=now + wait, problem=problem)
        else:
            claimed.delete()
    return True


def send_due() -> None:
    while send_next(timezone.now()):
        pass


def _owe_each_account(asked: OwedMail) -> None:
    """A row for each, so that trying one again sends no other twice."""
    accounts = Account.objects.filter(
        email__iexact=asked.address, is_email_confirmed=True, is_active=True
    )
    copied = ("site_url", "language", "asked_at", "due_at", "tries")
    for account in accounts.order_by("pk")[:MAX_LINKS_SENT]:
        # To the stored address: what was typed may only resemble it.
        mail = {"address": account.email, **{field: getattr(asked, field) for field in copied}}
        OwedMail.objects.update_or_create(mail, account=account, kind=asked.kind)


def _try_sending(mail: OwedMail, account: Account, now: datetime) -> str | None:
    """The problem, if the mail is to be tried again."""
    if mail.address != account.email:
        return None
    if now - mail.asked_at > TRIED_FOR:
        logger.error("Gave up on a mail after a day: %s", mail.problem or "it was never tried")
        return None
    try:
        _message(mail, account).send()
    except (OSError, ValueError) as failure:
        problem = repr(failure).replace(mail.address, "(address)")[:300]
        if not _is_final(failure):
            logger.error("Could not send a mail, and will try again. Check EMAIL_URL: %s", problem)
            return problem
        logger.error("A mail was refused for good: %s", problem)
    return None


def _is_final(failure: Exception) -> bool:
    """Whether the fault lies with this message. The host can mend a wrong login or sender."""
    if isinstance(failure, SMTPRecipientsRefused):
        return all(code >= 500 for code, _text in failure.recipients.values())
    if isinstance(failure, SMTPDataError):
        return failure.smtp_code >= 500
    # Django raises ValueError for an address that SMTP cannot carry.
    return not isinstance(failure, OSError)


def _message(mail: OwedMail, account: Account) -> EmailMessage:
    context = {"username": account.username, "link": mail.site_url + _PATHS[mail.kind](account)}
    with translation.override(mail.language):
        subject, body = (
            render_to_string(f"account/email/{mail.kind}_{part}.txt", context).strip()
            for part in ("subject", "message")
        )
    return EmailMessage(subject, body, to=[mail.address])
