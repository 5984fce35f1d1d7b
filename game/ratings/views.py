"""The Hall of Fame's boards of ratings."""

from operator import itemgetter
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from game.common.paging import Pager, asked_page
from game.models import Player
from game.play.views.variants import FOR_TWO
from game.players.actor import current_player
from game.ratings import rules
from game.ratings.queries import boards
from game.sim.house_bots import HOUSE_BOTS
from game.sim.variants import CLASSIC, TWO_SEAT_VARIANTS


@require_safe
def board_page(request: HttpRequest, board: rules.Board) -> HttpResponse:
    variant = TWO_SEAT_VARIANTS.get(request.GET.get("variant", ""), CLASSIC).id
    number = asked_page(request)
    page = boards.read_page(board, variant, number)
    if number > page.pages:
        number = page.pages
        page = boards.read_page(board, variant, number)
    context = {
        "board": board,
        "variant": variant,
        "variants": [(about.variant.id, about.name) for about in FOR_TWO],
        "rows": page.rows,
        "pager": Pager(number, page.pages, f"variant={variant}&"),
        "fewest_results": rules.RESULTS_TO_BE_LISTED,
        "active_days": rules.ACTIVE_DAYS,
    }
    player = current_player(request)
    if player and player.is_bot == (board == "bots") and not player.is_barred:
        context |= _own_place(player, variant, page.rows)
    if board == "bots":
        house = [(bot.name, bot.rating(variant)) for bot in HOUSE_BOTS.values()]
        context["house_bots"] = sorted(house, key=itemgetter(1), reverse=True)
    return render(request, "ratings/board.html", context)


def _own_place(player: Player, variant: str, shown: list[boards.Row]) -> dict[str, Any]:
    """The player's row if it is on another page, or else what keeps them off the board."""
    stored = player.ratings.filter(variant=variant).first()
    if stored is None:
        return {}
    if row := boards.row_of(stored):
        return {"own_rows": [] if row in shown else [row]}
    missing = rules.RESULTS_TO_BE_LISTED - rules.results_towards_board(stored, player)
    if missing > 0:
        advice = ngettext(
            "Your rating is %(rating)d. You need at least %(missing)d more result to be listed.",
            "Your rating is %(rating)d. You need at least %(missing)d more results to be listed.",
            missing,
        )
    elif rules.estimate_at(stored, timezone.now()).is_provisional:
        advice = _("Your rating is %(rating)d. A few more matches will settle it, and list you.")
    elif stored.listed_until and stored.listed_until > timezone.now():
        advice = ngettext(
            "Your rating is %(rating)d. Only the best %(most)d player is listed.",
            "Your rating is %(rating)d. Only the best %(most)d players are listed.",
            boards.MOST_ROWS,
        )
    else:
        advice = _("Your rating is %(rating)d. Play a rated match to be listed again.")
    values = {"rating": round(stored.rating), "missing": missing, "most": boards.MOST_ROWS}
    return {"advice": advice % values}
