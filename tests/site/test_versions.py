"""The project's version, and what a process gives to a page of another."""

import shutil
import tomllib

import pytest
from django.conf import settings

from sixdots_site.static import StaticFiles
from tests.support.server import ROOT, Server

pytestmark = pytest.mark.not_repeated

OTHER = "0123456789"


def test_the_command_prints_the_projects_version_whatever_the_settings(tmp_path):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    server = Server(tmp_path, SIXDOTS_LOG_LEVEL="wrong")
    for arguments in (["--version"], ["version"], ["serve", "--version"]):
        assert server.manage(*arguments) == f"{version}\n"


def test_another_versions_file_is_asked_of_the_next_process_a_few_times(visit):
    """Ours would not do: a bundle's names mean something only within its version."""
    visitor = visit()
    assert visitor.get(f"{settings.STATIC_URL}js/pages/game.js").ok
    answer = visitor.get(f"/static/{OTHER}/js/pages/game.js")
    assert (answer.status_code, len(answer.history)) == (404, 8)
    assert {each.headers["Cache-Control"] for each in answer.history} == {"no-store"}
    assert answer.url.endswith(f"/static/{OTHER}/js/pages/game.js?try=8")
    assert visitor.get(f"{settings.STATIC_URL}js/newer.js").history == []


def test_files_replaced_under_a_running_process_never_go_out_as_its_own(settings, tmp_path):
    folder = shutil.copytree(ROOT / "frontend/static", tmp_path / "static")
    settings.STATICFILES_DIRS, settings.BUNDLE_MANIFEST = [folder], None
    files = StaticFiles()
    names = [path.relative_to(folder).as_posix() for path in folder.rglob("*.*")]
    for name in names:
        (folder / name).write_text("the next version")
    for name in names:
        asked = {"path": settings.STATIC_URL + name, "method": "GET", "headers": []}
        assert b"the next version" not in files.response(asked).content
