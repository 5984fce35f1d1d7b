"""What people type on Arabic and Chinese keyboards, and the names that they choose."""

import pytest

from game.common.refusal import Refusal
from game.events.codes import read_code
from game.names.offensive import looks_offensive
from game.names.rules import clean_name
from game.sim.notation import read_game, write_game
from game.sim.variants import CLASSIC


@pytest.mark.parametrize(
    "typed",
    [
        "Ｃ２Ｆ　７ｋ９",
        "c٢f ٧k٩",
        "c۲f-۷k۹",
        "ؤ٢ب٧ن٩",
        "\u200fC2F\u200e7K9。",
        "ｘ／ｊ／Ｃ２Ｆ７Ｋ９",
    ],
)
def test_a_code_is_read_from_any_keyboard(typed):
    assert read_code(typed) == "C2F7K9"


@pytest.mark.parametrize(
    "typed",
    [
        "ＡＢ　ＣＤ，ＡＣ。",
        "A、B C、D A、C",
        "٠-١، ٢-٣، ٠-٢",
        "١. AB ٢. CD ٣. AC ١-٠",
        "\u2067AـB؛ CـD؛ AـC\u2069",
    ],
)
def test_moves_are_read_from_any_keyboard(typed):
    assert write_game(read_game(CLASSIC, typed)) == "AB CD AC"


@pytest.mark.parametrize(
    "name",
    [
        *("HijoDePuta", "Cabrón", "Enfoiré", "c0nnasse", "Scheiße", "Du Arsch", "Merda 7"),
        *("我是傻逼啊", "傻 逼", "王.八.蛋", "شرموطه", "يا الشرموطة", "قـــحبة", "قَحْبَة", "طيز99"),
    ],
)
def test_rude_names_are_noticed_in_each_language(name):
    assert looks_offensive(name)


@pytest.mark.parametrize(
    "name",
    [
        *("Concha", "Pinto", "Marica", "Porras", "Vergara", "Conor", "Huré", "Fick", "Marschall"),
        *(
            "Putra",
            "Computer",
            "Nadia",
            "Foda",
            "Salaudeen",
            "曹操",
            "王八一",
            "妈妈的宝贝",
            "阴丽华",
        ),
        *(
            "فرج",
            "خولة",
            "نيك",
            "زبيدة",
            "الزبير",
            "ألكسندر",
            "ماكس",
            "كسرى",
            "مشرف",
            "Laia",
            "Lia",
        ),
    ],
)
def test_ordinary_names_pass_in_each_language(name):
    assert clean_name(name) == name
    assert not looks_offensive(name)


@pytest.mark.parametrize("name", ["anónimo", "Moderateur", "管理员", "مجهول"])
def test_titles_are_reserved_in_each_language(name):
    with pytest.raises(Refusal):
        clean_name(name)
