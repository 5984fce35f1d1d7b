"""A class's own page, its settings, and the two ways into it besides a register."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from game.common.addresses import site_url
from game.common.numbers import whole_number
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.events.access import hosted_roster
from game.events.actions.change import fit_name
from game.events.formats import FORMATS
from game.events.queries import with_member_counts
from game.groups.access import acting_teacher
from game.groups.actions import teachers
from game.groups.actions.change import as_teacher
from game.groups.actions.create import keep_class
from game.groups.actions.delete import delete_group
from game.groups.queries import by_name, taught_by
from game.groups.views.frame import refusal_as_message, teachers_page
from game.models import Group
from game.play.views.variants import FOR_TWO
from game.players.actions.sit import guard_controls
from game.players.actor import current_player_id

_LESSONS_IN_VIEW = 5


@teachers_page
def group_page(request: HttpRequest, group: Group) -> HttpResponse:
    lessons = list(with_member_counts(group.lessons.order_by("-created_at")))
    context = {
        "group": group,
        "pupils": by_name(group.pupils.all()),
        "lessons": lessons[:_LESSONS_IN_VIEW],
        "older_lessons": lessons[_LESSONS_IN_VIEW:],
        "format": FORMATS["class"],
        "variants": FOR_TWO,
    }
    return render(request, "groups/class.html", context)


@teachers_page
def settings_page(request: HttpRequest, group: Group) -> HttpResponse:
    if request.method == "POST":
        with refusal_as_message(request), as_teacher(acting_teacher(request), group, alone=True):
            messages.success(request, _change_settings(request, group))
        if taught_by(current_player_id(request) or 0).filter(pk=group.pk).exists():
            return redirect("group-settings", group.pk)
        return redirect("class")
    invitation = reverse("group-invitation", args=[group.pk, group.teacher_key])
    context = {
        "group": group,
        "teachers": group.teachers.select_related("player").order_by("pk"),
        "invitation": site_url(request) + invitation,
    }
    return render(request, "groups/settings.html", context)


def _change_settings(request: HttpRequest, group: Group) -> str:
    match request.POST.get("do"):
        case "rename":
            group.name = fit_name(request.POST.get("name", ""))
            group.save(update_fields=["name"])
            return _("The new name is saved.")
        case "renew":
            teachers.renew_invitation(group)
            return _("The old link no longer works.")
        case "remove":
            number = whole_number(request.POST.get("teacher", ""))
            if not group.teachers.exclude(pk=number).exists():
                raise Refusal("not_allowed", _("A class needs a teacher. Delete it instead."))
            for teacher in group.teachers.filter(pk=number):
                teachers.remove_teacher(teacher)
            return _("That teacher no longer has the class.")
    raise Refusal("bad_request")


@slow("data")
@login_required
@require_POST
def delete(request: HttpRequest, group_id: int) -> HttpResponse:
    """A second press finds it gone."""
    teacher = acting_teacher(request)
    for group in taught_by(teacher.pk).filter(pk=group_id):
        with as_teacher(teacher, group, alone=True):
            delete_group(group)
        messages.success(request, _("It has been deleted, with its names and its games."))
    return redirect("class")


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, group_id: int, key: str) -> HttpResponse:
    """It takes a press, so that a mail program's preview does not use the link up."""
    if own := taught_by(current_player_id(request) or 0).filter(pk=group_id).first():
        return redirect(own)
    group = teachers.invited_to(group_id, key)
    if not request.user.is_authenticated:
        return render(request, "groups/needs_account.html", {"group": group})
    if request.method != "POST":
        return render(request, "groups/invitation.html", {"group": group})
    teachers.accept_invitation(acting_teacher(request), group_id, key)
    return redirect(group)


@slow("data", when_sent=True)
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def keep(request: HttpRequest, code: str) -> HttpResponse:
    if not request.user.is_authenticated:
        return render(request, "groups/needs_account.html")
    roster = hosted_roster(request, code)
    if not roster.format.has_activities:
        raise Refusal("not_found")
    if request.method == "POST":
        return redirect("group-cards", keep_class(acting_teacher(request), roster.event.code).pk)
    if roster.event.group:
        return redirect(roster.event.group)
    guard_controls(request)
    names = [place.name for place in roster.members if place.name]
    return render(request, "groups/keep.html", {"event": roster.event, "names": sorted(names)})
