"""The files that the server joins for the first page."""

import re
from collections import Counter

from frontend.joining import files_for, text_of
from tests.support.server import ROOT

STATIC = ROOT / "frontend/static"
SHARED = text_of("js/shared.js")
JOINED_MODULES = re.findall(r"^// (js/\S+)$", SHARED, re.MULTILINE)


def test_the_joined_modules_keep_to_what_joining_understands():
    exports = ",".join(re.findall(r"^export const \{(.*?)\}", SHARED, re.MULTILINE)).split(",")
    assert "createBoard" in exports
    assert [name for name, count in Counter(exports).items() if name and count > 1] == []
    assert not re.findall(r"^(?:import |export (?!const \{)).*", SHARED, re.MULTILINE)
    for name in JOINED_MODULES:
        source = (STATIC / name).read_text()
        assert not re.findall(r"^import (?:\w|[^;]*\bas\b).*", source, re.MULTILINE), name


def test_no_script_loads_a_second_copy_of_a_joined_module():
    for path in STATIC.glob("js/**/*.js"):
        name = path.relative_to(STATIC).as_posix()
        for relative in re.findall(r'"(\.\S+\.js)"', text_of(name)):
            target = (path.parent / relative).resolve().relative_to(STATIC).as_posix()
            assert target not in JOINED_MODULES, name
            assert target == "js/shared.js" or (STATIC / target).exists(), name
    assert files_for("js/pages/game.js") == ("js/pages/game.js", "js/shared.js")


def test_the_first_page_needs_one_round_of_six_requests_and_under_70_kb(visit):
    visitor = visit()
    page = visitor.get("/")
    wanted = r'<(?:script[^>]* src|link rel="(?:stylesheet|\w*preload)" href)="([^"]+)"'
    files = [visitor.get(path) for path in set(re.findall(wanted, page.text))]
    assert [each.status_code for each in files] == [200] * 6
    assert sum(int(each.headers["Content-Length"]) for each in (page, *files)) < 66_000
