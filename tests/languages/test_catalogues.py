"""The committed catalogues are whole, current and sound."""

import shutil
from itertools import product

import polib
import pytest
from django.conf import settings
from django.utils import translation

from game.names.offensive import looks_offensive
from game.names.rules import clean_name
from game.players import guest_names
from scripts.translations.catalogues import (
    DOMAINS,
    ROOT,
    catalogue_path,
    forms_of,
    key_of,
    load,
    locales,
)
from scripts.translations.checks import differences, problems_in
from scripts.translations.extract import extract
from sixdots_site.languages import keys_in
from tests.support.tools import require

LANGUAGES = [code for code, _name in settings.LANGUAGES]


@pytest.fixture(scope="module")
def sources():
    require(shutil.which("xgettext"), "GNU gettext", "apt install gettext")
    return extract()


def test_each_language_but_english_has_a_catalogue():
    assert locales() == sorted(map(translation.to_locale, LANGUAGES[1:]))


@pytest.mark.parametrize(("locale", "domain"), list(product(locales(), DOMAINS)))
def test_a_catalogue_is_whole_and_compiled(sources, locale, domain):
    path = catalogue_path(locale, domain)
    catalogue, compiled = load(path), polib.mofile(path.with_suffix(".mo"))
    assert [*differences(catalogue, sources[domain]), *problems_in(catalogue)] == []
    assert compiled.metadata == catalogue.metadata
    assert {key_of(each): forms_of(each) for each in compiled} == {
        key_of(each): forms_of(each) for each in catalogue
    }


def test_the_server_finds_in_the_scripts_just_what_xgettext_finds(sources):
    scripts = (ROOT / "frontend/static/js").rglob("*.js")
    found = {key for script in scripts for key in keys_in(script.read_text(encoding="utf-8"))}
    assert found == {entry.msgid_with_context for entry in sources["djangojs"]}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_made_up_name_is_one_that_a_player_could_choose(language):
    with translation.override(language):
        names = guest_names.all_friendly_names()
    assert len(set(names)) >= 400
    assert [name for name in names if clean_name(name) != name or looks_offensive(name)] == []
