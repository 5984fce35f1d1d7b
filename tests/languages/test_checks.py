"""Each check of a catalogue fails on the fault that it is for."""

import polib
import pytest

from scripts.translations.catalogues import refreshed, set_forms
from scripts.translations.checks import differences, problems_in
from scripts.translations.plurals import djangos_rule

LINK = 'See <a href="%(url)s">the <b>course</b></a>.'
WINS = ("%(name)s has %(count)d win", "%(name)s has %(count)d wins")


def catalogue(english, *forms, locale="de", rule=None, **more):
    made = polib.POFile()
    made.metadata = {"Language": locale, "Plural-Forms": rule or djangos_rule(locale)}
    text, plural = (english, "") if isinstance(english, str) else english
    made.append(polib.POEntry(msgid=text, msgid_plural=plural, **more))
    set_forms(made[0], list(forms))
    return made


@pytest.mark.parametrize(
    ("faulty", "problem"),
    [
        (catalogue("Play", ""), "missing"),
        (catalogue(WINS, "%(name)s: %(count)d", " "), "missing"),
        (catalogue("Play", "Spielen", flags=["fuzzy"]), "fuzzy"),
        (catalogue("Play", "Spielen", obsolete=True), "stale"),
        (catalogue("%(name)s wins", "Sieg"), "wrong placeholder %(name)s"),
        (catalogue("%(name)s wins", "%(name)d siegt"), "wrong placeholder %(name)d"),
        (catalogue("You win", "%(name)s siegt"), "wrong placeholder %(name)s"),
        (catalogue("%(share)s%% won", "%(share)s % gewonnen"), "wrong placeholder %"),
        (catalogue(WINS, "%(name)s: 1", "%(name)s: viele"), "wrong placeholder %(count)d"),
        (catalogue(WINS, "Ein Sieg", "%(name)s: %(count)d"), "wrong placeholder %(name)s"),
        (catalogue(WINS, "%(name)s: %(count)d"), "needs 2 plural forms"),
        (catalogue("Play", "<b>Spielen</b>"), "markup differs"),
        (catalogue(LINK, '<a href="//x/%(url)s"><b>Kurs</b></a>'), "markup differs"),
        (catalogue(LINK, '<a href="%(url)s"><b>Kurs</a></b>'), "markup is out of order"),
        (catalogue("Play", 'Spielen" onclick="'), 'markup character "'),
        (catalogue("Play", "Spielen", rule="nplurals=2; plural=n ? ;"), "bad plural rule"),
        (catalogue("Play", "Spielen", rule="nplurals=INTEGER;"), "bad plural rule"),
        (catalogue("Play", "Spielen", rule="nplurals=3; plural=(n != 1);"), "bad plural rule"),
        (catalogue("Play", "Spielen", rule="nplurals=2; plural=(n > 1);"), "bad plural rule"),
    ],
)
def test_a_fault_is_named(faulty, problem):
    (found,) = problems_in(faulty)
    assert found.startswith(problem)


def test_a_form_may_spell_its_number_out_only_if_it_is_for_one_number():
    spelled, counted = "%(name)s …", "%(name)s %(count)d"
    assert not list(problems_in(catalogue(WINS, *[spelled] * 3, *[counted] * 3, locale="ar")))
    assert list(problems_in(catalogue(WINS, *[spelled] * 4, *[counted] * 2, locale="ar")))


def test_changed_english_is_missing_and_stale_until_it_is_translated_again():
    old, source = catalogue("Play", "Spielen"), catalogue("Play on", "")
    assert [each.split(":")[0] for each in differences(old, source)] == ["missing", "stale"]
    assert list(problems_in(refreshed(old, source))) == ["missing: 'Play on'"]
    assert refreshed(old, catalogue("Play", ""))[0].msgstr == "Spielen"
