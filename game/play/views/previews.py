"""The picture that a chat or a social site shows for a link to a game."""

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from game import limits
from game.common.refusal import Refusal
from game.common.shared_limits import spend_shared
from game.common.slow_queue import slow
from game.play.queries.games import load_match
from game.referee.match import Match

_KEPT_SECONDS = 86_400


def has_preview(match: Match) -> bool:
    """A class's game has none, since whatever fetches a preview is an outsider."""
    return match.status == "finished" and not match.terms.private


def preview_response(request: HttpRequest, match: Match, streak: int | None = None) -> HttpResponse:
    # Here, so that the site starts without Pillow.
    from game.play.picture import picture_of

    if not has_preview(match):
        raise Refusal("not_found")
    spend_shared(request, limits.PREVIEWS_PER_BROWSER, limits.PREVIEWS_PER_ADDRESS)
    headers = {"Cache-Control": f"public, max-age={_KEPT_SECONDS}"}
    pens = tuple(map(match.pen_of, range(match.variant.colours)))
    return HttpResponse(picture_of(match.position, pens, streak), "image/png", headers=headers)


@slow("pictures")
@require_safe
def game_preview(request: HttpRequest, game_id: str) -> HttpResponse:
    return preview_response(request, load_match(game_id))
