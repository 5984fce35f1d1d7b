"""A pseudo-language writes all marked text in full-width letters, so plain ones were not marked.

It takes Arabic's place, so that Django's and allauth's own messages must leave Latin letters too.
"""

import re
import shutil

import pytest

from game.sim.house_bots import HOUSE_BOTS
from scripts.translations.catalogues import (
    catalogue_path,
    forms_of,
    load,
    refreshed,
    save,
    set_forms,
)
from scripts.translations.checks import PLACEHOLDER, TAG
from scripts.translations.extract import extract
from tests.languages.tour import Tour
from tests.support.server import ROOT
from tests.support.tools import require

_KEPT_OR_LETTER = re.compile(rf"{PLACEHOLDER.pattern}|{TAG.pattern}|(?P<letter>[A-Za-z])")
_SAME_IN_EVERY_LANGUAGE = re.compile(
    "|".join(
        [
            r"\S*127\.0\.0\.1\S*",
            # Lines, codes and abbreviations such as UTC.
            r"\b[A-Z\d]+\b",
            "Six Dots",
            *(re.escape(bot.name) for bot in HOUSE_BOTS.values()),
        ]
    )
)
_ALL_TEXT = """() => {
  const texts = [];
  const notProse = "script, noscript, code, dt[translate=no], #languages *";
  for (const element of document.querySelectorAll(`*:not(${notProse})`)) {
    for (const name of ["aria-label", "aria-valuetext", "title", "alt", "placeholder"])
      texts.push(element.getAttribute(name) ?? "");
    if (element.matches("[name=description], [property$=title], [property$=description]"))
      texts.push(element.content);
    for (const node of element.childNodes) if (node instanceof Text) texts.push(node.data);
  }
  return texts;
}"""


def widened(text):
    return _KEPT_OR_LETTER.sub(
        lambda found: chr(ord(found[0]) + 0xFEE0) if found["letter"] else found[0], text
    )


def unmarked_on(page):
    texts = (_SAME_IN_EVERY_LANGUAGE.sub("", text) for text in page.evaluate(_ALL_TEXT))
    return {text.strip() for text in texts if re.search("[A-Za-z]{2}", text)}


@pytest.fixture
def pseudo_server(start_server, tmp_path):
    require(shutil.which("xgettext"), "GNU gettext", "apt install gettext")
    for domain, source in extract().items():
        path = catalogue_path("ar", domain, tmp_path)
        catalogue = refreshed(load(path), source)
        for entry in catalogue:
            set_forms(entry, [widened(entry.msgid_plural or entry.msgid)] * len(forms_of(entry)))
        save(catalogue, path)
    return start_server(
        DJANGO_SETTINGS_MODULE="tests.languages.pseudo_settings",
        PYTHONPATH=str(ROOT),
        PSEUDO_LOCALE=str(tmp_path),
    )


def test_no_page_has_text_that_was_never_marked(pseudo_server, open_page, visit):
    found = {}
    for name, page in Tour(open_page, visit, pseudo_server, "ar"):
        found |= dict.fromkeys(unmarked_on(page), name)
    assert found == {}

    page = open_page("/learn", url=pseudo_server.url, locale="ar")
    page.evaluate("document.body.append('Your turn'); document.body.title = 'Hint'")
    assert unmarked_on(page) == {"Your turn", "Hint"}
