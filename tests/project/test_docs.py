"""The manual's links lead somewhere, and it covers what a program may rely on."""

import re
from typing import get_args

import pytest

from game.common.refusal import _STATUS_AND_MESSAGE
from game.events.requests import ControlRequest
from game.play.messages import Message
from game.play.state import Allowed, State
from game.referee.waiting import Kind
from game.site.api import api
from tests.support.server import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]


def links_of(page):
    """Each link inside the project, as its file and its heading, which may be empty."""
    for path, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, heading


def headings_of(page):
    titles = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_every_link_leads_to_a_file_and_a_heading_in_it(page):
    for target, heading in links_of(page):
        assert target.exists()
        assert not heading or heading in headings_of(target)


def test_the_readme_lists_every_page():
    assert set(PAGES[1:]) <= {target for target, _heading in links_of(PAGES[0])}


def test_the_source_names_only_pages_that_exist():
    files = [ROOT / ".env.example"]
    for folder in ("game", "sixdots_site", "frontend/static/js", "benchmarks/speed", "scripts"):
        files += [
            file for file in (ROOT / folder).rglob("*") if file.suffix in (".py", ".js", ".ts")
        ]
    named = {name for file in files for name in re.findall(r"docs/[\w/-]+\.md", file.read_text())}
    assert named and not [name for name in named if not (ROOT / name).exists()]


def test_the_api_page_names_all_that_a_socket_carries_and_every_order():
    choices = [shape.model_fields["type"].annotation for shape in get_args(Message)]
    choices += [Kind, ControlRequest.model_fields["do"].annotation]
    names = {name for each in choices for name in get_args(each)}
    names |= {*_STATUS_AND_MESSAGE, *State.__annotations__, *Allowed.__annotations__}
    text = (ROOT / "docs/programmers/api.md").read_text("utf-8")
    assert names - set(re.findall(r'[`"](\w+)(?=[`"])', text)) == set()


def test_the_schema_describes_every_route():
    paths = api.get_openapi_schema(path_prefix="/api/")["paths"]
    bare = [path for path in paths for each in paths[path].values() if not each.get("description")]
    assert bare == []
