"""Sheets to print, for play on paper."""

from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from game.learn.explore.picker import board_with_id, full_id, shape_options
from game.play.views.variants import describe
from game.sim.notation import letters
from game.sim.variants import BIG, CLASSIC, THREE_PLAYERS, Variant

_ANY_BOARD = "7-avoid-triangle"


class Sheet(NamedTuple):
    name: Promise | str
    dots: int
    boards: int
    lines: str = ""


def _pencilled(name: Promise | str, board: Variant) -> Sheet:
    lines = " ".join(f"{letters(line)}g" for line in board.lines)
    # Six would leave too little room between the lines of seven dots.
    return Sheet(name, board.dots, 6 if board.dots <= CLASSIC.dots else 4, lines)


SHEETS = {
    "pencil": _pencilled(_("Pencil lines"), CLASSIC),
    "dots": Sheet(_("Dots only"), CLASSIC.dots, 6),
    "17": Sheet(_("17 dots"), THREE_PLAYERS.dots, 1),
    "18": Sheet(_("18 dots"), BIG.dots, 1),
}


@require_safe
def sheets(request: HttpRequest) -> HttpResponse:
    chosen = request.GET.get("board", "pencil")
    context: dict[str, object] = {"sheets": SHEETS, "chosen": chosen, "any_board": _ANY_BOARD}
    if chosen in SHEETS:
        sheet = SHEETS[chosen]
    elif board := board_with_id(chosen):
        about, shape = describe(board), shape_options()[board.shape.id]
        sheet = _pencilled(about.name, board)
        context |= {"about": about, "shape": shape, "board_id": full_id(board)}
    else:
        raise Http404
    context |= {"sheet": sheet, "boards": range(sheet.boards)}
    return render(request, "learn/sheets.html", context)
