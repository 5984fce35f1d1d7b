"""esbuild's bundles, made anew from the sources. `scripts/test` checks the committed ones."""

import gzip
import re
import shutil

import pytest

from frontend.bundling import SOURCES, fresh_manifest
from scripts.bundle import ESBUILD, bundle
from sixdots_site.languages import keys_in
from sixdots_site.static import StaticFiles
from tests.support.tools import require

pytestmark = pytest.mark.not_repeated

VERSE = "`first\n    // no comment\n  last`"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    require(ESBUILD.exists(), "esbuild", "npm ci")
    folder = tmp_path_factory.mktemp("frontend")
    sources = shutil.copytree(SOURCES, folder / "static")
    with (sources / "js/ui/every-page.js").open("a") as script:
        script.write(f"document.title = {VERSE};\n")
    bundle(folder / "bundles", sources)
    return folder / "bundles", sources


@pytest.fixture
def served(built, settings):
    settings.STATICFILES_DIRS, settings.BUNDLE_MANIFEST = list(built), fresh_manifest(*built)
    files = StaticFiles()
    return lambda path: files.response({"path": path, "method": "GET", "headers": []}).content


def test_a_template_literal_of_several_lines_is_kept(built):
    (chunk,) = fresh_manifest(*built)["files"]["js/ui/every-page.js"]
    assert VERSE in (built[0] / chunk).read_text()


def test_an_edited_source_is_served_in_place_of_the_bundles(built, tmp_path):
    same, edited = (shutil.copytree(built[1], tmp_path / name) for name in ("same", "edited"))
    (edited / "css/base.css").write_text("body { color: teal }")
    assert fresh_manifest(built[0], same)
    assert fresh_manifest(built[0], edited) is None


def test_each_bundle_carries_the_text_of_its_modules(built, served, settings):
    for name, modules in settings.BUNDLE_MANIFEST["sources"].items():
        german = served(settings.STATIC_URL + name.replace("js/", "js-de/", 1)).decode()
        keys = {key for each in modules for key in keys_in((built[1] / each).read_text())}
        assert ('"Your turn":"' in german) == ("Your turn" in keys), name
        assert german.endswith((built[0] / name).read_text())


@pytest.mark.django_db
def test_nothing_is_painted_until_the_page_has_been_read_to_its_end(client):
    head, body = client.get("/").text.split("</head>")
    last = re.findall(r' id="([^"]+)"', body)[-1]
    assert f'<link rel="expect" href="#{last}" blocking="render">' in head


@pytest.mark.django_db
def test_the_first_page_needs_one_round_of_six_requests_and_under_47_kb(served, client):
    page = client.get("/")
    wanted = r'<(?:script[^>]*\ssrc|link\s+rel="(?:stylesheet|\w*preload)"\s+href)="([^"]+)"'
    at_once = re.sub(r'(?s)<template id="when-idle">.*?</template>', "", page.text)
    files = [served(path) for path in set(re.findall(wanted, at_once))]
    assert len(files) == 6
    assert sum(len(gzip.compress(each)) for each in (page.content, *files)) < 47_000
