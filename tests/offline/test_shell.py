"""The worker's script, and the pages in it."""

import json
import re
from datetime import timedelta
from urllib.parse import urljoin

import pytest
from django.conf import settings as django_settings
from django.utils import timezone

from game.offline import worker
from game.offline.shell import shell_in
from sixdots_site.static import StaticFiles
from tests.groups.school import School
from tests.support.people import Person

pytestmark = [pytest.mark.django_db, pytest.mark.not_repeated]

ADDRESS = "/service-worker.js?language="


def shell_of(response):
    return json.loads(re.search(r"^const SHELL = (.*);$", response.content.decode(), re.M)[1])


def test_it_is_the_same_for_everybody_on_any_day_and_holds_no_token(monkeypatch):
    school = School()
    scripts, now = set(), timezone.now()
    for days, person in enumerate((school.teacher, school.seat("Ada Lovelace"), Person())):
        # Two processes that disagreed would have browsers install it again and again.
        monkeypatch.setattr(timezone, "now", lambda days=days: now + timedelta(days))
        worker._script.cache_clear()
        response = person.get(ADDRESS + "en")
        scripts.add(response.content)
    assert len(scripts) == 1
    for page in shell_of(response)["pages"].values():
        assert not re.search("csrfmiddlewaretoken|Noether|Lovelace|data-account|shown-for", page)


def test_the_language_is_in_the_address_alone(client):
    pages = shell_of(client.get(ADDRESS + "ar", headers={"Accept-Language": "de"}))["pages"]
    assert all('<html lang="ar" dir="rtl">' in page for page in pages.values())
    assert client.get(ADDRESS + "xx").status_code == 404


@pytest.mark.parametrize("language", ["en", "ar"])
def test_every_file_is_served_and_every_import_is_among_them(client, language):
    files, static = shell_in(language)["files"], StaticFiles()
    assert f"{django_settings.STATIC_URL}solution.json" in files
    for address in files:
        asked = {"path": address, "method": "GET", "headers": []}
        response = static.response(asked) or client.get(address)
        assert response.status_code == 200, address
        if address.endswith((".js", ".css")):
            code = re.sub(r"(?s)/\*.*?\*/", "", response.content.decode())
            for name in re.findall(r'(?:import|from|url\() ?"([^" ]+\.(?:js|css|woff2))"', code):
                assert urljoin(address, name) in files, (address, name)


def test_an_unchanged_script_is_not_sent_again_and_a_recalled_one_is(client, settings):
    first = client.get(ADDRESS + "en")
    assert first["Cache-Control"] == "no-cache"
    known = {"If-None-Match": first["ETag"]}
    assert client.get(ADDRESS + "en", headers=known).status_code == 304
    settings.OFFLINE = False
    assert shell_of(client.get(ADDRESS + "en", headers=known)) is None
