"""A board as a PNG, for the preview of a shared link. It has no words, so it suits any language."""

import math
from functools import cache, lru_cache
from io import BytesIO

from django.contrib.staticfiles import finders
from PIL import Image, ImageDraw, ImageFont

from game.sim.position import Position
from game.sim.svg import PENS, Point, dot_places

WIDTH, HEIGHT = 1200, 630


_PAPER, _SHEET, _RULE, _INK, _MARKER = "#f7f1e4", "#fffcf4", "#dbcfb5", "#26211b", "#ffe588"
_ZOOM = 2
"""Pillow draws no smooth edges, so the picture is drawn larger and then shrunk."""
_RADIUS = 245
_MOST_TALLY_MARKS = 30


@lru_cache(maxsize=256)
def picture_of(position: Position, pens: tuple[int, ...], streak: int | None = None) -> bytes:
    """`pens` has one for each colour. A `streak` and its tally stand beside the board."""
    image = Image.new("RGB", (WIDTH * _ZOOM, HEIGHT * _ZOOM), _PAPER)
    sheet = _Sheet(ImageDraw.Draw(image))
    centre = (350 if streak else WIDTH / 2, HEIGHT / 2)
    _draw_board(sheet, position, pens, centre)
    if streak:
        _draw_streak(sheet, streak, 910)
    png = BytesIO()
    image.reduce(_ZOOM).quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(
        png, "PNG"
    )
    return png.getvalue()


@cache
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(str(finders.find("fonts/fraunces-600.woff2")), size * _ZOOM)


class _Sheet:
    """Draws in the pixels of the finished picture."""

    def __init__(self, draw: ImageDraw.ImageDraw) -> None:
        self._draw = draw

    def disc(self, centre: Point, radius: float, colour: str) -> None:
        self._draw.circle(_zoomed(centre), radius * _ZOOM, colour)

    def line(self, start: Point, end: Point, width: float, colour: str) -> None:
        self._draw.line((_zoomed(start), _zoomed(end)), colour, round(width * _ZOOM))
        self.disc(start, width / 2, colour)
        self.disc(end, width / 2, colour)

    def stroke(self, start: Point, end: Point, width: float, pen: int) -> None:
        colour, dash, gap = PENS[pen]
        if not gap:
            self.line(start, end, width, colour)
            return
        length = math.dist(start, end) / width

        def at(widths: float) -> Point:
            share = min(1.0, widths / length)
            return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share

        for count in range(math.ceil(length / (dash + gap))):
            self.line(at(count * (dash + gap)), at(count * (dash + gap) + dash), width, colour)

    def text(self, centre: Point, text: str, size: int, colour: str) -> None:
        self._draw.text(_zoomed(centre), text, colour, _font(size), anchor="mm")


def _zoomed(point: Point) -> Point:
    return point[0] * _ZOOM, point[1] * _ZOOM


def _draw_board(sheet: _Sheet, position: Position, pens: tuple[int, ...], centre: Point) -> None:
    variant = position.variant
    dots = dot_places(variant.dots, _RADIUS, centre)
    width, dot_size = (2.5, 15) if variant.is_large else (9.0, 24)
    shape = position.closed_lines
    sheet.disc(centre, _RADIUS + 46, _SHEET)
    for a, b in () if variant.is_large else variant.lines:
        sheet.line(dots[a], dots[b], 1.5, _RULE)
    for a, b, colour in position.moves:
        if (a, b) not in shape:
            sheet.stroke(dots[a], dots[b], width, pens[colour])
    for a, b in shape:
        sheet.line(dots[a], dots[b], 28, _MARKER)
    for a, b, colour in position.moves:
        if (a, b) in shape:
            sheet.stroke(dots[a], dots[b], 9, pens[colour])
    for number, dot in enumerate(dots):
        sheet.disc(dot, dot_size + 4, _SHEET)
        sheet.disc(dot, dot_size, _INK)
        sheet.text(dot, chr(ord("A") + number), dot_size, _SHEET)


def _draw_streak(sheet: _Sheet, streak: int, middle: float) -> None:
    marks = min(streak, _MOST_TALLY_MARKS)
    top = 385 if marks <= 15 else 345
    sheet.text((middle, top - 145), str(streak), 240, _INK)
    in_a_row = min(marks, 15) - 1
    left = middle - (in_a_row // 5 * 130 + min(in_a_row % 5, 3) * 24) / 2
    for mark in range(marks):
        gate, upright = divmod(mark, 5)
        x, y, lean = left + gate % 3 * 130, top + gate // 3 * 100, (mark * 7 % 3 - 1) * 3
        if upright < 4:
            sheet.line((x + upright * 24, y), (x + upright * 24 + lean, y + 66), 9, PENS[0][0])
        else:
            sheet.line((x - 14, y + 54), (x + 86, y + 14), 9, PENS[1][0])
