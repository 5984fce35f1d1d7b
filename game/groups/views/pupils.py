"""One pupil's entry in the register, and the cards to print."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from game.common.addresses import is_local_only, site_url
from game.common.numbers import whole_number
from game.common.qr import qr_markup
from game.common.refusal import Refusal
from game.common.slow_queue import slow
from game.common.wording import isolated
from game.events.lessons import require_teacher
from game.groups.access import acting_teacher, find_pupil
from game.groups.actions import pupils
from game.groups.actions.change import as_teacher
from game.groups.cards import SCANNED_LENGTH, as_printed
from game.groups.queries import by_name, taught_by
from game.groups.views.frame import refusal_as_message, teachers_page
from game.models import Group, Player, Pupil
from game.players.actor import current_player_id


def _cards(request: HttpRequest, holders: list[Pupil]) -> dict[str, object]:
    """The scanned part is after the #, which a browser sends to no server and so to no log."""
    site = site_url(request)
    link = f"{site}{reverse('scanned-card')}#"
    return {
        "cards": [
            {
                "name": each.name,
                "code": as_printed(each.card),
                "qr": qr_markup(link + each.card[:SCANNED_LENGTH]),
            }
            for each in holders
        ],
        "address": site.partition("://")[2] + reverse("join"),
        "link_is_local": is_local_only(site),
    }


@slow("pictures")
@teachers_page
def cards(request: HttpRequest, group: Group) -> HttpResponse:
    only = [whole_number(each) for each in request.GET.getlist("pupil")]
    holders = by_name(group.pupils.filter(pk__in=only) if only else group.pupils.all())
    return render(request, "groups/cards.html", {"group": group, **_cards(request, holders)})


@teachers_page
def pupil_page(request: HttpRequest, group: Group, pupil_id: int) -> HttpResponse:
    if request.method == "POST":
        teacher = acting_teacher(request)
        is_removal = request.POST.get("do") == "remove"
        with refusal_as_message(request), as_teacher(teacher, group, alone=is_removal):
            # A second press finds them moved or removed.
            for pupil in group.pupils.filter(pk=pupil_id):
                messages.success(request, _change(request, teacher, pupil))
        is_here = group.pupils.filter(pk=pupil_id).exists()
        return redirect(request.path if is_here else group)
    pupil = find_pupil(group, pupil_id)
    context = {
        "group": group,
        "pupil": pupil,
        "other_groups": taught_by(current_player_id(request) or 0).exclude(pk=group.pk),
        **_cards(request, [pupil]),
    }
    return render(request, "groups/pupil.html", context)


def _change(request: HttpRequest, teacher: Player, pupil: Pupil) -> str:
    sent, name = request.POST, isolated(pupil.name)
    match sent.get("do"):
        case "rename":
            pupils.rename_pupil(pupil, sent.get("name", ""))
            return _("The new name is saved.")
        case "replace":
            # An old tab must not void the card that was printed since.
            if sent.get("card") == pupil.card:
                pupils.replace_card(pupil)
            return _("Here is the new card. The old one no longer works.")
        case "move":
            to = require_teacher(whole_number(sent.get("to", "")), teacher.pk)
            pupils.move_pupil(pupil, to)
            return _("%(name)s is now in %(class)s.") % {"name": name, "class": isolated(to.name)}
        case "remove":
            pupils.remove_pupil(pupil)
            return _("The pupil is removed, with all their work.")
    raise Refusal("bad_request")
