"""Joins the files that the first page needs, in memory, so that it takes one round of requests.

The modules that the game page imports become one, and every import of them is pointed at it. Every
page runs it, so those modules must export different names, with `export const`, `function` or
`class`, and must not touch the game page's elements until they are called.
"""

import posixpath
import re
from functools import cache
from pathlib import Path

_STATIC = Path(__file__).parent / "static"

_SHARED_SCRIPT = "js/shared.js"
_STYLES = {
    "css/shared.css": ("base", "masthead", "pens", "controls", "popups"),
    "css/streak.css": ("board", "scores", "game", "daily-teaser"),
}
JOINED = (_SHARED_SCRIPT, *_STYLES)

_IMPORT = re.compile(r'^import [^;"]*"(\.[^"]+\.js)";\n', re.MULTILINE)
_RELATIVE_NAME = re.compile(r'(?<=")\.\.?/[\w./-]+\.js(?=")')
_EXPORT = re.compile(r"^export (?=(?:async )?(?:const|function|class) (\w+))", re.MULTILINE)
# Only a comment that starts its line, which no string or pattern can be mistaken for.
_INDENT_AND_COMMENT = re.compile(r"^\s*(?:/\*(?s:.*?)\*/\s*|//.*\s*)*", re.MULTILINE)


def _read(name: str) -> str:
    return (_STATIC / name).read_text(encoding="utf-8")


def _resolve(relative: str, importer: str) -> str:
    return posixpath.normpath(posixpath.join(posixpath.dirname(importer), relative))


@cache
def _in_running_order(name: str) -> tuple[str, ...]:
    imported = (_resolve(each, name) for each in _IMPORT.findall(_read(name)))
    before = (each for one in imported for each in _in_running_order(one))
    return (*dict.fromkeys(before), name)


@cache
def _shared_modules() -> tuple[str, ...]:
    *imported, _entry = _in_running_order("js/pages/game.js")
    return tuple(dict.fromkeys([*_in_running_order("js/ui/every-page.js"), *imported]))


def _served_as(name: str) -> str:
    return _SHARED_SCRIPT if name in _shared_modules() else name


@cache
def files_for(module: str) -> tuple[str, ...]:
    """The module's own file, and then all that it imports."""
    return tuple(dict.fromkeys(map(_served_as, reversed(_in_running_order(module)))))


def _pointed_at_shared(script: str, name: str, served_as: str) -> str:
    def repointed(found: re.Match[str]) -> str:
        target = _served_as(_resolve(found[0], name))
        return "./" + posixpath.relpath(target, posixpath.dirname(served_as))

    return _RELATIVE_NAME.sub(repointed, script)


def _as_part(name: str) -> str:
    """A function keeps the module's own names apart. What it imported is in the scope around."""
    script = _pointed_at_shared(_IMPORT.sub("", _read(name)), name, _SHARED_SCRIPT)
    names = ",".join(_EXPORT.findall(script))
    body = _INDENT_AND_COMMENT.sub("", _EXPORT.sub("", script))
    return f"// {name}\nexport const {{{names}}} = (() => {{\n{body}return {{{names}}};\n}})();\n"


def text_of(name: str) -> str:
    """A joined file, or any script, as it is served."""
    if name in _STYLES:
        return _INDENT_AND_COMMENT.sub("", "".join(_read(f"css/{n}.css") for n in _STYLES[name]))
    if name == _SHARED_SCRIPT:
        return "".join(map(_as_part, _shared_modules()))
    return _pointed_at_shared(_read(name), name, name)
