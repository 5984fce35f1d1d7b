"""The pages that a browser keeps. Drawn with no request, they can hold nobody's data."""

import re
from typing import Any, TypedDict

from csp.utils import build_policy
from django.conf import settings
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from frontend.bundling import SOURCES
from game.learn.views.pages import how_to_play_context, puzzles_context
from game.offline.solution import SOLUTION_FILE
from game.play.state import state_for
from game.play.views.variants import DESCRIPTIONS, rules_for_browser
from game.referee.match import Match
from game.referee.seating import blank_game
from game.referee.terms import Mode
from game.sim.variants import CLASSIC
from game.templatetags.assets import in_language

_NOBODY = 0
_GAME_ROUTES = ("home", "practice", "local")


class Shell(TypedDict):
    pages: dict[str, str]
    """By name. `game` also stands in for any page that has no address below."""
    addresses: dict[str, str]
    """For each path that works offline, the name of its page."""
    files: list[str]
    policy: str
    """The Content-Security-Policy of the pages."""


def _blank_game(mode: Mode) -> Match:
    return blank_game(mode, CLASSIC, _NOBODY)._replace(id=mode)


def game_data() -> dict[str, Any]:
    """The browser makes each state from a blank one, so it need not know every field."""
    modes: tuple[Mode, ...] = ("practice", "local")
    blanks = {mode: state_for(_blank_game(mode), 0, _NOBODY) for mode in modes}
    return {"blanks": blanks, "rules": rules_for_browser(CLASSIC)}


def _pages() -> dict[str, str]:
    game = {
        "match": _blank_game("practice"),
        "about": DESCRIPTIONS[CLASSIC.id],
        "page": game_data(),
    }
    sources = {
        "game": ("offline/game.html", game),
        "daily": ("learn/puzzles.html", puzzles_context(daily=True)),
        "puzzles": ("learn/puzzles.html", puzzles_context(daily=False)),
        "how-to-play": ("learn/how_to_play.html", how_to_play_context()),
    }
    return {
        name: render_to_string(
            "offline/shell.html", {**context, "is_shell": True, "inner": inner, "shell_page": name}
        )
        for name, (inner, context) in sources.items()
    }


def _files(pages: dict[str, str], language: str) -> list[str]:
    linked = re.compile(rf'(?:src|href)="{settings.STATIC_URL}([^"]+)')
    names = {SOLUTION_FILE, *(name for page in pages.values() for name in linked.findall(page))}
    if not settings.BUNDLE_MANIFEST:
        # Unbundled, a page does not name what its scripts and style sheets import.
        sources = [*SOURCES.glob("js/**/*.js"), *SOURCES.glob("css/*.css")]
        names |= {in_language(path.relative_to(SOURCES).as_posix(), language) for path in sources}
    return [settings.STATIC_URL + name for name in sorted(names)]


def shell_in(language: str) -> Shell:
    with translation.override(language):
        pages = _pages()
    addresses = {reverse(name): name for name in pages if name != "game"}
    return {
        "pages": pages,
        "addresses": addresses | {reverse(route): "game" for route in _GAME_ROUTES},
        "files": _files(pages, language),
        "policy": build_policy(),
    }
