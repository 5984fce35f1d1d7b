"""The manual's links lead somewhere, and so does each mention of a page in the source."""

import re

import pytest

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
