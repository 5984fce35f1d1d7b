"""The form that takes a register, and shows its names before anything is stored."""

import secrets
from collections.abc import Callable
from typing import Any, NamedTuple

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from game.common.numbers import whole_number
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.events.actions.change import fit_name
from game.groups.access import acting_teacher
from game.groups.actions.change import as_teacher
from game.groups.actions.create import create_group
from game.groups.actions.pupils import add_pupils, require_room
from game.groups.actions.teachers import require_may_teach_another
from game.groups.names import told_apart
from game.groups.register.reading import read_register
from game.groups.views.frame import teachers_page
from game.models import Group
from game.names.keys import caseless
from game.names.rules import clean_name
from game.players.actions.sit import guard_controls


class Proposed(NamedTuple):
    name: str
    problem: str = ""
    is_namesake: bool = False


@slow("data", when_sent=True)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_group(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "groups/needs_account.html")
    guard_controls(request)

    def store(names: list[str]) -> HttpResponse:
        name, key = (request.POST.get(each, "") for each in ("name", "key"))
        group = create_group(acting_teacher(request), name, names, key)
        return redirect("group-cards", group.pk)

    return _register_form(request, None, store)


@slow("data", when_sent=True)
@teachers_page
def more_pupils(request: HttpRequest, group: Group) -> HttpResponse:
    def store(names: list[str]) -> HttpResponse:
        with as_teacher(acting_teacher(request), group):
            added = add_pupils(group, names)
        if not added:
            return redirect(group)
        message = ngettext("%(count)d pupil was added.", "%(count)d pupils were added.", len(added))
        messages.success(request, message % {"count": len(added)})
        only = {"pupil": [pupil.pk for pupil in added]}
        return redirect(reverse("group-cards", args=[group.pk], query=only))

    return _register_form(request, group, store)


def _register_form(
    request: HttpRequest, group: Group | None, store: Callable[[list[str]], HttpResponse]
) -> HttpResponse:
    sent = request.POST
    context: dict[str, Any] = {
        "group": group,
        "name": sent.get("name", ""),
        "register": sent.get("pupils", ""),
        "key": sent.get("key") or secrets.token_hex(8),
    }
    try:
        if sent.get("do") == "read":
            context |= _preview(request, group)
        elif sent.get("do") == "store":
            typed = [name for name in sent.getlist("pupil") if name.strip()]
            context |= {"is_preview": True, "proposed": _proposed(typed)}
            if any(each.problem for each in context["proposed"]):
                raise Refusal("bad_name", _("Nothing is saved yet. Change the marked names first."))
            return store([each.name for each in context["proposed"]])
    except Refusal as refusal:
        context["problem"] = refusal.message
    template = "groups/preview.html" if "is_preview" in context else "groups/register.html"
    return render(request, template, context)


def _preview(request: HttpRequest, group: Group | None) -> dict[str, Any]:
    teacher = acting_teacher(request)
    if group is None:
        require_may_teach_another(teacher)
        fit_name(request.POST.get("name", ""))
    chosen = [whole_number(each) for each in request.POST.getlist("column")]
    reading = read_register(request.POST.get("pupils", ""), chosen)
    if not reading.columns:
        raise Refusal("bad_request", _("No names were found. Put one pupil on each line."))
    taken = group.name_keys() if group else set()
    found = _proposed([line.name for line in reading.lines])
    new = [each for each in found if caseless(each.name) not in taken]
    require_room(len(taken) + len(new))
    return {
        "is_preview": True,
        "proposed": new,
        "known": [each.name for each in found if each not in new],
        "left_out": reading.left_out,
        "columns": reading.columns,
        "is_unclear": not any(column.is_chosen for column in reading.columns),
    }


def _proposed(typed: list[str]) -> list[Proposed]:
    checked = list(map(_checked, typed))
    distinct = told_apart(each.name for each in checked)
    return [
        each if each.problem else Proposed(name, is_namesake=name != each.name)
        for each, name in zip(checked, distinct, strict=True)
    ]


def _checked(typed: str) -> Proposed:
    try:
        return Proposed(clean_name(typed))
    except Refusal as refusal:
        return Proposed(typed, refusal.message)
