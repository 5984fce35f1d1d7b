"""The project's version, and what a process gives to a page of another."""

import re
import shutil
import tomllib

import pytest
from django.conf import settings

from frontend import joining
from sixdots_site.static import StaticFiles
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.not_repeated

OTHER = "0123456789"


def test_the_command_prints_the_projects_version_whatever_the_settings(tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    server = Server(tmp_path, SIXDOTS_LOG_LEVEL="wrong")
    for arguments in (["--version"], ["version"], ["serve", "--version"]):
        assert server.manage(*arguments) == f"{version}\n"


def test_another_versions_page_gets_our_files_but_may_not_keep_them(visit):
    visitor, ours = visit(), settings.ASSETS_VERSION
    paths = re.findall(rf'"(/(?:static|text)/{ours}/[^"]+)"', visitor.get("/").text)
    assert {path.split("/")[1] for path in paths} == {"static", "text"}
    for path in paths:
        other, own = visitor.get(path.replace(ours, OTHER)), visitor.get(path)
        assert (other.status_code, other.content) == (200, own.content)
        assert other.headers["Cache-Control"] == "no-store"
        assert "max-age=31536000" in own.headers["Cache-Control"]
    without_language = visitor.get(f"/text/{OTHER}.js")
    assert "gettext" in without_language.text
    assert without_language.headers["Cache-Control"] == "no-store"


def test_a_file_that_only_another_version_has_is_asked_of_the_next_process_a_few_times(visit):
    visitor = visit()
    answer = visitor.get(f"/static/{OTHER}/js/newer.js")
    assert (answer.status_code, len(answer.history)) == (404, 8)
    assert {each.headers["Cache-Control"] for each in answer.history} == {"no-store"}
    assert answer.url.endswith(f"/static/{OTHER}/js/newer.js?try=8")
    assert visitor.get(f"/static/{settings.ASSETS_VERSION}/js/newer.js").history == []


def test_files_replaced_under_a_running_process_never_go_out_as_its_own(
    settings, monkeypatch, tmp_path
):
    folder = shutil.copytree(ROOT / "frontend/static", tmp_path / "static")
    settings.STATICFILES_DIRS = [folder]
    monkeypatch.setattr(joining, "_STATIC", folder)
    files = StaticFiles()
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*.*")]
    for name in names:
        (folder / name).write_text("the next version")
    for name in (*names, *joining.JOINED):
        asked = {"path": settings.STATIC_URL + name, "method": "GET", "headers": []}
        assert b"the next version" not in files.response(asked).content
