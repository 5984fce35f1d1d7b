"""The one view that receives every moderator's form."""

from collections.abc import Callable
from datetime import timedelta
from typing import TypeVar

from django.contrib import messages
from django.db.models import Model
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_POST

from game.common.numbers import whole_number
from game.common.refusal import Refusal
from game.models import Account, Entry, Player, Report, Ruling
from game.moderation.actions import moderate

Row = TypeVar("Row", bound=Model)

BAN_LENGTHS = {
    "hour": (_("An hour"), timedelta(hours=1)),
    "day": (_("A day"), timedelta(days=1)),
    "week": (_("A week"), timedelta(weeks=1)),
    "month": (_("30 days"), timedelta(days=30)),
    "for-good": (_("For good"), None),
}


def _find(model: type[Row], form: QueryDict, field: str = "target") -> Row:
    if found := model._default_manager.filter(pk=whole_number(form.get(field, ""))).first():
        return found
    raise Refusal("not_found", str(_("That no longer exists.")))


def _ban(moderator: Account, form: QueryDict, reason: str) -> None:
    length = form.get("length", "")
    if length not in BAN_LENGTHS:
        raise Refusal("bad_request", str(_("Choose how long the ban lasts.")))
    moderate.ban(moderator, _find(Player, form), BAN_LENGTHS[length][1], reason)


def _replace(moderator: Account, form: QueryDict, reason: str) -> None:
    old = form.get("old", "").replace("\0", "")
    moderate.replace_name(moderator, _find(Player, form), old, form.get("new", ""), reason)


_ACTIONS: dict[str, Callable[[Account, QueryDict, str], None]] = {
    "hide": lambda by, form, reason: moderate.hide_entry(by, _find(Entry, form), reason),
    "replace": _replace,
    "bar": lambda by, form, reason: moderate.bar(by, _find(Player, form), reason),
    "refund": lambda by, form, reason: moderate.refund(by, _find(Player, form), reason),
    "ban": _ban,
    "approve": lambda by, form, reason: moderate.judge_name(by, _find(Report, form), True, reason),
    "reject": lambda by, form, reason: moderate.judge_name(by, _find(Report, form), False, reason),
    "dismiss": lambda by, form, reason: moderate.dismiss_reports(by, _find(Player, form), reason),
    "end": lambda by, form, reason: moderate.end_game(by, form.get("target", ""), reason),
    "end-event": lambda by, form, reason: moderate.end_event(by, form.get("target", ""), reason),
    "undo": lambda by, form, reason: moderate.undo(by, _find(Ruling, form), reason),
}


@require_POST
def rule(request: HttpRequest, action: str) -> HttpResponse:
    """Goes back to the case that the form was on, or else to the front page."""
    if action not in _ACTIONS:
        raise Refusal("not_found")
    assert isinstance(request.user, Account)
    try:
        _ACTIONS[action](request.user, request.POST, request.POST.get("reason", ""))
        messages.success(request, _("Done, and written to the audit log."))
    except moderate.AlreadyDone as repeat:
        messages.info(request, repeat.message)
    except Refusal as refusal:
        messages.error(request, refusal.message)
    try:
        return redirect("admin:game_player_change", _find(Player, request.POST, "case").pk)
    except Refusal:
        return redirect("admin:index")
