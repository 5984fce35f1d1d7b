"""The boards, and the page that proves each entry."""

import math

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.common.paging import Pager, asked_page
from game.common.slow_queue import slow
from game.fame.queries import boards
from game.fame.queries.entries import better_entry, games_in_streak, is_public, load_entry
from game.models.standing import ALL_TIME, PERIODS
from game.names.rules import MAX_NAME_LENGTH
from game.play.queries.games import load_match
from game.play.views.previews import preview_response
from game.play.views.summaries import summarise
from game.players.actor import current_player, current_player_id
from game.players.queries.names import has_stand_in_name

_PODIUM = 3


@require_safe
def board_page(request: HttpRequest) -> HttpResponse:
    """With `part` in the query it answers the list alone, for live updates."""
    period = next((each for each in PERIODS if each == request.GET.get("period")), PERIODS[0])
    query = request.GET.get("q", "").strip()[:MAX_NAME_LENGTH]
    player = current_player_id(request)
    number, page = asked_page(request), None
    if query:
        rows = boards.search(period, query)
    else:
        page = boards.read_page(period, number)
        if number > page.pages:
            number = page.pages
            page = boards.read_page(period, number)
        rows = page.rows
    own = boards.own_rows(period, player) if player and not query else []
    context = {
        "period": period,
        "periods": zip(PERIODS, (_("All time"), _("This week"), _("Today")), strict=True),
        "this_year": timezone.localdate().year,
        "query": query,
        "longest_query": MAX_NAME_LENGTH,
        "may_be_more": query and len(rows) >= boards.PAGE_SIZE,
        "player": player,
        "board": "streaks",
        "has_podium": page and number == 1 and len(rows) >= _PODIUM,
        "rows": rows,
        "own_rows": [row for row in own if row not in rows],
        "pager": Pager(number, page.pages if page else 1, f"period={period}&"),
    }
    template = "people/board.html" if "part" in request.GET else "people/hall_of_fame.html"
    return render(request, template, context)


@slow("study")
@require_safe
def entry_page(request: HttpRequest, game_id: str) -> HttpResponse:
    found = load_entry(game_id, current_player(request))
    games = [
        summarise(match, found.player_id)._replace(
            title=_("Game %(number)d") % {"number": match.round + 1}
        )
        for match in games_in_streak(found.game.series)
    ]
    rank = boards.rank_for(found.streak, found.pk)
    is_own = found.player_id == current_player_id(request)
    context = {
        "entry": found,
        "games": games,
        "is_own": is_own,
        "is_public": is_public(found),
        "is_held": is_own and has_stand_in_name(found),
        "is_best": found.standings.filter(board=ALL_TIME).exists(),
        "better": better_entry(found) if is_public(found) else None,
        "rank": rank,
        "page": math.ceil(rank / boards.PAGE_SIZE),
    }
    return render(request, "people/entry.html", context)


@slow("pictures")
@require_safe
def entry_preview(request: HttpRequest, game_id: str) -> HttpResponse:
    """Read as nobody, since the answer may be cached for everyone."""
    found = load_entry(game_id, None)
    last = load_match(found.game_id)
    earlier = [] if last.position.moves else games_in_streak(found.game.series)[:-1]
    shown = earlier[-1] if earlier else last
    return preview_response(request, shown, found.streak)
