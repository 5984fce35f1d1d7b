import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.common.refusal import Refusal
from game.models import Account, Entry
from game.names.offensive import looks_offensive
from game.names.rules import clean_name
from tests.support.client import error_code
from tests.support.people import Person, board, form_errors

REAL_NAMES = [
    *("Ada", "José O’Neill", "Anne-Marie d'Arc", "J. R. Smith Jr.", "Player 1", "X", "7B Table 4"),
    *("李明", "さくら", "김민준", "Ольга", "Νίκος", "محمد", "שרה", "अर्जुन", "สมศักดิ์", "ሰላም"),
    *("Nguyễn Thị Ái", "Ái", "Kaʻiulani", "Þórður", "Işıl", "Gal·la", "မျှော်", "Eve 🌻", "Ali"),
    *("علی\u200cرضا", "ශ්\u200dරී", "葛\U000e0100城", "Stafford", "Al Green", "Aida", "a" * 40),
    *("Elia", "Ella", "ELIO", "ELLO", "Al", "Ai", "Lan", "Ian", "İpek", "Ann 🩷", "Bo 🐦\u200d🔥"),
    *("Jo ❤\ufe0f\u200d🔥", "Di 1\ufe0f\u20e3", "Cy ©\ufe0f", "Flo \U0001fc00", "\U00031350"),
    "Isla 🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f",
]
REFUSED = {
    "Type a name": ["", "  ", "\t\n", "\u3000"],
    "too long": ["a" * 41],
    "invisible": [
        *("\u200b", "A\u200bda", "A\u200dda", "\u3164", "Ada\x00", "A\u2800", "A\ufe0f"),
        *("A\U000e0067", "A\ue000", "A\U00050000", "علی\u200c\u200cرضا"),
    ],
    "direction": ["\u202eadA", "Ada\u2066", "Ada\u200f"],
    "letter or digit": ["...", "🌻", "\u0301"],
    "accents": ["Z" + "\u0336" * 5],
    "badge": ["Ada ✓", "Ada ✅"],
    "reserved": [
        *("AI", "The Al", "A.I.", "A1", "ΑΙ", "АІ", "ＡＩ", "Admin", "аdmin", "Adrnin", "Ádmin"),
        *("M0derator", "MODERATOR 2", "𝐒𝐭𝐚𝐟𝐟", "Six Dots", "six-dots", "SixDots Staff", "ᴀᴅᴍɪɴ"),
        *("Adm1n", "Admln", "the ai", "AI 🤖", "Six Dots AI"),
    ],
}


@pytest.mark.parametrize("name", REAL_NAMES)
def test_real_names_work_as_typed(name):
    assert clean_name(f"  {unicodedata.normalize('NFD', name)}\u00a0") == name
    assert not looks_offensive(name)


@pytest.mark.parametrize(
    ("name", "reason"), [(name, reason) for reason, names in REFUSED.items() for name in names]
)
def test_bad_names_are_refused_with_the_reason(name, reason):
    with pytest.raises(Refusal) as refused:
        clean_name(name)
    assert reason in refused.value.message


@given(st.text(max_size=45))
def test_any_text_is_refused_or_settles_in_one_pass(text):
    try:
        name = clean_name(text)
    except Refusal as refusal:
        assert refusal.code == "bad_name"
    else:
        assert clean_name(name) == name
        assert looks_offensive(name) in (True, False)


@pytest.mark.parametrize(
    "name",
    [
        "shit",
        "Sh1t",
        "BigAss",
        "f u c k",
        "F.U.C.K",
        "fuuuuck",
        "xXfuckerXx",
        "ѕhіt",
        "a$$",
        "shít99",
    ],
)
def test_rude_names_are_noticed_through_disguises(name):
    assert looks_offensive(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Scunthorpe", "Yamashita", "Cassandra", "Dickens", "Dick Van Dyke", "Hancock", "Essex"),
        *("Penistone", "Shitij", "Fukuda", "Nazir", "Titus", "Anusha", "Assad", "Nigeria", "Wang"),
        *(
            "Therapist",
            "Rappe",
            "Putta",
            "Chan Fuk Wah",
            "Arsenal",
            "Class 455",
            "Spicer",
            "Fagan",
            "A S Smith",
            "Asa",
        ),
    ],
)
def test_innocent_names_that_contain_a_rude_word_pass(name):
    assert not looks_offensive(name)


@pytest.mark.django_db
@pytest.mark.parametrize("name", ["\u202eadA", "a" * 41, "Аdmin", "\u200b", " "])
def test_every_path_gives_the_same_reason_and_the_streak_can_still_be_saved(name):
    with pytest.raises(Refusal) as refused:
        clean_name(name)
    reason = refused.value.message
    guest, owner = Person().as_guest(), Person().signed_up("Owner")
    game = guest.ended_streak(1)

    assert guest.api("me/name", name=name).json()["error"]["message"] == reason
    assert guest.api("hall-of-fame", game=game, name=name).json()["error"]["message"] == reason
    assert form_errors(guest.try_sign_up(name)) == reason
    assert form_errors(owner.post("/account", {"name": name})) == reason
    assert guest.api("hall-of-fame", game=game, name="Ada").status_code == 200


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("first", "second"),
    [
        *(("Ada", "ADA"), ("Ada", "Аdа"), ("Ian", "lan"), ("Bob", "B0b"), ("BOB", "ВОВ")),
        *(("Ольга", "ОЛЬГА"), ("Straße", "STRASSE"), ("O'Neill", "O’Neill"), ("Mo Li", "Mo-Li")),
        *(("Émile", "E\u0301mile"), ("Tom", "Torn"), ("Nick", "Νick"), ("Zoë", "Zоё")),
        *(("İpek", "ipek"), ("Işıl", "IŞIL"), ("Ella", "EIIa"), ("Ella", "E11a"), ("Elia", "Elіa")),
    ],
)
def test_account_names_are_unique_whatever_the_case_or_lookalikes(first, second):
    Person().signed_up(first)
    assert "already has" in form_errors(Person().try_sign_up(second))
    assert "already has" in form_errors(Person().signed_up("Z").post("/account", {"name": second}))


@pytest.mark.django_db
def test_different_names_each_get_an_account_and_log_in_whatever_the_case():
    for name in REAL_NAMES:
        Person().signed_up(name)
    assert Account.objects.count() == len(REAL_NAMES)
    assert Person().logged_in("ОЛЬГА").player.name == "Ольга"
    for typed, name in (("ipek", "İpek"), ("IPEK", "İpek"), ("IŞIL", "Işıl"), ("al", "Al")):
        assert Person().logged_in(typed).player.name == name
    assert Person().logged_in("josé o'neill").player.name == "José O’Neill"


@pytest.mark.django_db
def test_a_guest_may_share_an_accounts_name_but_not_its_badge():
    Person().signed_up("Ada").saved_streak(2, "ignored")
    Person().as_guest().saved_streak(1, "Ada")
    rows = Person().get("/api/hall-of-fame").json()["entries"]
    assert [(row["name"], row["account"]) for row in rows] == [("Ada", True), ("Ada", False)]


@pytest.mark.django_db
def test_an_offensive_name_is_shown_to_nobody_on_any_path():
    guest, renamed = Person().as_guest("Ada"), Person().signed_up("Bob")
    answer = guest.api("hall-of-fame", game=guest.ended_streak(1), name="Shithead").json()
    renamed.post("/account", {"name": "Big Shithead"})
    signed_up = Person().signed_up("Shithead")
    assert signed_up.api("hall-of-fame", game=signed_up.ended_streak(2)).json()["held"]

    assert answer["held"] and len(board()) == 2
    assert (guest.player.name, renamed.player.name) == ("Ada", "Bob")
    for path in ("/hall-of-fame", answer["url"], f"/players/{signed_up.player.pk}"):
        assert "Shithead" not in Person().text(path)
    assert "waiting for a moderator" in signed_up.text("/profile")
    assert Person().logged_in("Shithead").player == signed_up.player


@pytest.mark.django_db
def test_markup_in_a_name_stays_text():
    name = '<b id="x">Ada</b>'
    ada = Person().signed_up(name)
    entry = ada.saved_streak(1)
    assert Entry.objects.get().name == name
    for path in ("/hall-of-fame", entry.get_absolute_url(), "/profile", "/account"):
        assert "<b id=" not in ada.text(path)
        assert "&lt;b id=&quot;x&quot;&gt;Ada" in ada.text(path)
    assert error_code(ada.api("me/name", name="Eve")) == "not_allowed"
