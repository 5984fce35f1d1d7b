"""The page on which a player finds their games again."""

from typing import NamedTuple

from django.db.models import Case, QuerySet, When
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.common.paging import Pager, page_rows
from game.common.slow_queue import slow
from game.models import Game
from game.play.queries.games import finished_games_of, unfinished_games_of
from game.play.queries.streaks import unsaved_streaks
from game.play.queries.waiting import LISTED_WITH_OTHERS, read_waiting
from game.play.views.summaries import Summary, summarise_all
from game.players.actor import current_player_id
from game.referee.terms import modes_with
from game.referee.waiting import Kind

GAMES_PER_PAGE = 20


class Listing(NamedTuple):
    games: list[Summary]
    total: int
    pager: Pager


def _listing(request: HttpRequest, name: str, games: QuerySet[Game], player: int) -> Listing:
    total = games.count()
    rows, pager = page_rows(request, total, GAMES_PER_PAGE, f"{name}_")
    return Listing(summarise_all(games[rows], player) if total else [], total, pager)


def _waiting(request: HttpRequest, kinds: dict[str, Kind], player: int) -> Listing:
    rows, pager = page_rows(request, len(kinds), GAMES_PER_PAGE, "waiting_")
    shown = list(kinds)[rows]
    summaries = summarise_all(Game.objects.filter(pk__in=shown), player)
    summaries.sort(key=lambda summary: shown.index(summary.match.id))
    return Listing([_as_item(each, kinds[each.match.id]) for each in summaries], len(kinds), pager)


def _as_item(summary: Summary, kind: Kind) -> Summary:
    """Says why the game is listed, where how it stands does not."""
    if kind == "takeback":
        return summary._replace(note=_("Takeback asked"), standing=_("Your answer"), tone="mine")
    notes = {
        "rematch": _("Rematch offered"),
        "round": _("New round"),
        "decider": _("Choose who starts the deciding game"),
        "takeback_refused": _("Takeback refused"),
        "rematch_refused": _("Rematch refused"),
    }
    return summary._replace(note=notes.get(kind, summary.note))


@slow("study")
@require_safe
def your_games(request: HttpRequest) -> HttpResponse:
    context = {}
    if player := current_player_id(request):
        items = read_waiting([player])[player].items
        kinds: dict[str, Kind] = {match.id: kind for kind, match in items if kind != "begun"}
        people_first = Case(When(mode__in=modes_with("presence"), then=0), default=1)
        lists = {
            "unfinished": unfinished_games_of(player).order_by(people_first, "-created_at", "id"),
            "unsaved": unsaved_streaks(player),
            "finished": finished_games_of(player),
        }
        context = {
            name: _listing(
                request, name, games.filter(LISTED_WITH_OTHERS).exclude(pk__in=kinds), player
            )
            for name, games in lists.items()
        } | {"waiting": _waiting(request, kinds, player)}
    response = render(request, "play/games.html", context)
    # The Back button would otherwise show a turn that has just been taken.
    response["Cache-Control"] = "private, no-store"
    return response
