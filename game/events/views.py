"""The pages of classes, arenas and tournaments."""

import json
from typing import Any

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from game.common.addresses import is_local_only, site_url
from game.common.numbers import whole_number
from game.common.paging import Pager, asked_page
from game.common.qr import qr_response
from game.common.refusal import Refusal
from game.common.secret_links import pass_secret_on
from game.common.slow_queue import slow
from game.events import queries
from game.events.access import deletable_event, has_all_rights, hosted_roster, roster_for
from game.events.actions.create import delete_event, require_host_key
from game.events.actions.enter import attend, take_controls
from game.events.codes import read_code
from game.events.formats import FORMATS
from game.events.lessons import card_holder_in, lessons_now, require_teacher
from game.events.results import (
    as_listed,
    is_published,
    last_win_in,
    page_of_games,
    standings_for,
    verdict_for,
)
from game.events.state import event_encoder
from game.models import Event, Teacher
from game.models.event import EVENTS_KEPT
from game.play.views.variants import FOR_TWO, describe, rules_for_browser
from game.players.actions.sit import guard_controls
from game.players.actor import current_player, current_player_id
from game.sim.variants import PLAYABLE

_EVENTS_LISTED = 50


@require_safe
def new_event(request: HttpRequest, kind: str) -> HttpResponse:
    """Every contest is made on one page, where `kind` only says which format is ticked."""
    player, page = current_player_id(request), "class" if kind == "class" else "arena"
    kinds = ["class"] if kind == "class" else ["arena", "tournament"]
    own = queries.hosted_by(player or 0).filter(kind__in=kinds, lesson=None)
    group = None
    if kind == "tournament" and "group" in request.GET:
        group = require_teacher(whole_number(request.GET["group"]), player)
    is_teacher = kind == "class" and (own.exists() or Teacher.objects.filter(player=player or 0))
    if group or is_teacher:
        guard_controls(request)
    context = {
        "kind": kind,
        "format": FORMATS[page],
        "group": group,
        "variants": FOR_TWO,
        "own": queries.with_member_counts(own.filter(group=None))[:_EVENTS_LISTED],
        "public": queries.public_arenas(),
        "days_kept": EVENTS_KEPT.days,
    }
    return render(request, f"events/new_{page}.html", context)


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    if not typed.strip():
        return _ask_for_code(request)
    try:
        roster = roster_for(request, typed)
    except Refusal as refusal:
        return _ask_for_code(request, typed, refusal)
    player = current_player(request)
    if player and player.is_pupil and roster.place_of(player.pk):
        # Whoever has to type the code may well have just picked the device up.
        return render(request, "events/same_pupil.html", {"event": roster.event})
    return redirect(roster.event)


def _ask_for_code(
    request: HttpRequest, typed: str = "", why: Refusal | None = None
) -> HttpResponse:
    player = current_player_id(request)
    joined = queries.joined_by(player or 0).exclude(status="ended")
    context = {
        "typed": read_code(typed),
        "problem": why.message if why else "",
        "lessons": queries.with_member_counts(lessons_now(player).exclude(pk__in=joined)),
        "joined": queries.with_member_counts(joined)[:_EVENTS_LISTED],
    }
    return render(request, "events/join.html", context, status=why.status if why else 200)


def _context(request: HttpRequest, roster: queries.Roster) -> dict[str, Any]:
    event, player = roster.event, current_player_id(request)
    about = describe(PLAYABLE[event.variant])
    return {
        "event": event,
        "format": roster.format,
        "about": about,
        "is_host": player in roster.hosts,
        "has_all_rights": player in roster.hosts and has_all_rights(request, event),
        "page": {
            "state": json.loads(event_encoder(roster)(player)),
            "rules": rules_for_browser(about.variant),
            "isPlayer": player is not None,
            "hasCard": card_holder_in(event, player) is not None,
        },
    }


@require_safe
def event_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        roster = roster_for(request, code)
    except Refusal as refusal:
        return _ask_for_code(request, code, refusal)
    player = current_player_id(request)
    if player in roster.hosts and not roster.place_of(player) and "play" not in request.GET:
        return redirect("wall", roster.event.code)
    if is_published(roster):
        return redirect("event-results", roster.event.code)
    pupil = card_holder_in(roster.event, player)
    if not pupil and _needs_card(roster, player) and "visitor" not in request.GET:
        return render(request, "groups/door.html", {"event": roster.event})
    # A card holder may have joined on another device.
    if roster.format.is_private and roster.place_of(player) and roster.event.status != "ended":
        attend(request, roster.event)
    last_game = queries.last_result_of(roster.event.code, player) if player else None
    context = {**_context(request, roster), "last_game": last_game, "pupil": pupil}
    return render(request, "events/member.html", context)


def _needs_card(roster: queries.Roster, player: int | None) -> bool:
    event = roster.event
    is_asking = player is not None and any(each.claimant == player for each in roster.members)
    is_outside = not roster.is_inside(player) and not is_asking
    return event.group_id is not None and event.status != "ended" and is_outside


def _joining_link(request: HttpRequest, event: Event) -> str:
    return site_url(request) + event.get_absolute_url()


def hosting_link(request: HttpRequest, event: Event) -> str:
    return site_url(request) + reverse("become-host", args=[event.code, event.host_key])


def _made_at(roster: queries.Roster) -> str:
    if roster.event.lesson_id:
        return reverse("wall", args=[roster.event.lesson_id])
    if roster.event.group:
        return roster.event.group.get_absolute_url()
    return reverse("class" if roster.format.is_private else "arena")


@require_safe
def wall(request: HttpRequest, code: str) -> HttpResponse:
    """Whoever copies this address from the projector is taken to the pupils' page."""
    roster = roster_for(request, code)
    if current_player_id(request) not in roster.hosts:
        return redirect(roster.event)
    if roster.format.is_private:
        guard_controls(request)
        attend(request, roster.event)
    context = {
        **_context(request, roster),
        "address": site_url(request).partition("://")[2] + reverse("join"),
        "way_back": _made_at(roster),
        "link": _joining_link(request, roster.event),
        "link_is_local": is_local_only(site_url(request)),
        "hosting_link": hosting_link(request, roster.event),
    }
    return render(request, "events/wall.html", context)


@slow("pictures")
@require_safe
def joining_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(_joining_link(request, roster_for(request, code).event))


@slow("pictures")
@require_safe
def hosting_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr_response(hosting_link(request, hosted_roster(request, code).event))


@require_http_methods(["GET", "HEAD", "POST"])
def become_host(request: HttpRequest, code: str, key: str = "") -> HttpResponse:
    """It takes a press, so that a chat app's preview of the link does not become a host."""
    roster = roster_for(request, code)
    if request.method == "POST":
        key = request.POST.get("key", key)
        require_host_key(roster.event, key)
        take_controls(request, roster, key)
        return redirect("wall", roster.event.code)
    if key:
        require_host_key(roster.event, key)
        return pass_secret_on(request, reverse("become-host", args=[roster.event.code]))
    # For a host too, since only this page's script takes the key out of the tab's storage.
    return render(request, "events/become_host.html", {"event": roster.event})


@slow("study")
@require_safe
def results(request: HttpRequest, code: str) -> HttpResponse:
    roster = roster_for(request, code)
    if roster.format.is_private:
        roster = hosted_roster(request, code)
        guard_controls(request)
    player, page = current_player_id(request), asked_page(request)
    games, pages = page_of_games(roster, player, page)
    context = {
        **_context(request, roster),
        "rows": standings_for(roster, player),
        "has_draws": any(place.draws for place in (*roster.members, *roster.former)),
        "is_published": is_published(roster),
        "verdict": verdict_for(roster, player),
        "last_win": last_win_in(roster, player),
        "hides_standings": roster.hides_standings_from(player),
        "games": [as_listed(match) for match in games],
        "pager": Pager(page, pages),
        "bots": roster.bots,
        "totals": roster.summary,
    }
    return render(request, "events/results.html", context)


@require_POST
def delete(request: HttpRequest, code: str) -> HttpResponse:
    try:
        event = deletable_event(request, code)
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        # A second press finds it gone.
        return redirect("class")
    delete_event(event.code)
    messages.success(request, _("It has been deleted, with its names and its games."))
    return redirect(event.kind)
