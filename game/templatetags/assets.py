"""Tags for scripts and icons."""

from django import template
from django.conf import settings
from django.templatetags.static import static
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = template.Library()

TEXT_FUNCTIONS = "js/text.js"
"""Django's `gettext` and its kin. The static server makes this file."""


def in_language(name: str, language: str) -> str:
    """Scripts have a folder for each language, which their relative imports stay in."""
    return name if language == settings.LANGUAGE_CODE else name.replace("js/", f"js-{language}/", 1)


def _script_url(name: str) -> str:
    return static(in_language(name, get_language() or settings.LANGUAGE_CODE))


@register.simple_tag
def text_functions() -> SafeString:
    return format_html('<script defer src="{}"></script>', _script_url(TEXT_FUNCTIONS))


@register.simple_tag
def module(name: str) -> SafeString:
    """Runs an ES module. A bundle's imports are fetched at once, rather than level by level."""
    manifest = settings.BUNDLE_MANIFEST
    first, *imported = map(_script_url, manifest["files"][name] if manifest else [name])
    preloads = format_html_join("", '<link rel="modulepreload" href="{}">', zip(imported))
    return format_html('<script type="module" src="{}"></script>{}', first, preloads)


_ICONS = {
    "menu": "M4 7h16M4 12h16M4 17h16",
    "globe": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18c-5 5-5 13 0 18 5-5 5-13 0-18M3 12h18",
    "close": "M6 6l12 12M18 6L6 18",
    "check": "M5 13l4 4L19 7",
    "flag": "M6 21V4m0 1h12l-3 4 3 4H6",
    "report": "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zm0 5v5m0 3.5v.1",
    "undo": "M9 6L4 11l5 5M4 11h10a5 5 0 0 1 0 10h-2",
    "bulb": "M9 18h6m-5 3h4M9 15a6 6 0 1 1 6 0z",
    "eye": "M2 12s4-7 10-7 10 7 10 7-4 7-10 7S2 12 2 12zm10-2a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
    "speech": "M4 5h16v11h-9l-4 4v-4H4z",
    "first": "M6 5v14M18 5l-8 7 8 7",
    "back": "M15 5l-7 7 7 7",
    "forward": "M9 5l7 7-7 7",
    "last": "M18 5v14M6 5l8 7-8 7",
    "copy": "M9 9h11v11H9zM5 15H4V4h11v1",
    "share": "M12 15V3M8 7l4-4 4 4M5 12v8h14v-8",
    "search": "M11 4a7 7 0 1 0 0 14 7 7 0 0 0 0-14zm5 12l5 5",
    "pencil": "M4 20l1-5L16 4l4 4L9 19zm9-13l4 4",
    "bell": "M6 16v-5a6 6 0 0 1 12 0v5l2 2H4zm4 5h4",
    "calendar": "M4 6h16v14H4zm4-3v5m8-5v5m-7 6l2 2 4-4",
    "book": "M12 7C10 5 6 5 3 5v13c3 0 7 0 9 2 2-2 6-2 9-2V5c-3 0-7 0-9 2v13",
    "easel": "M3 4h18v12H3zm6 12l-2 5m8-5l2 5M8 10h8",
    "cup": "M7 4h10v6a5 5 0 0 1-10 0zm0 2H3q0 6 4 6m10-6h4q0 6-4 6m-5 3v5m-4 0h8",
    "robot": "M5 8h14v11H5zM12 8V4M9.5 13v1m5-1v1M2 12v3m20-3v3",
    "link": "M9 15l6-6m-4-3l1-1a5 5 0 0 1 7 7l-1 1m-5 5l-1 1a5 5 0 0 1-7-7l1-1",
    "device": "M7 3h10v18H7zm4 14h2",
    "bracket": "M3 5h7v14H3m7-7h11",
    "shapes": "M8 3l5 9H3zm5 12h7v6h-7z",
    "hash": "M10 4L8 20m8-16l-2 16M5 9h15M4 15h15",
    "print": "M7 9V3h10v6M7 17H4V9h16v8h-3M7 14h10v7H7z",
}
_POINTING = ("first", "back", "forward", "last", "undo")
"""These turn round where text runs right to left."""


@register.simple_tag
def icon(name: str) -> SafeString:
    markup = '<svg class="icon{}" viewBox="0 0 24 24" aria-hidden="true"><path d="{}"/></svg>'
    return format_html(markup, " points" if name in _POINTING else "", _ICONS[name])
