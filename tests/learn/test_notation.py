from contextlib import suppress

import pytest
from django.conf import settings
from django.utils import translation
from hypothesis import given
from hypothesis import strategies as st

from game.common.refusal import Refusal
from game.learn.positions import position_from_text
from game.sim.notation import BadNotation, named_variant, read_game, write_game
from game.sim.position import Position
from game.sim.variants import CLASSIC, TWO_LINES


@pytest.mark.parametrize(
    "text",
    [
        "AB CD AC",
        "ab cd ac",
        "BA,dc, Ca.",
        "AB-CD-AC",
        "A-B C-D A-C",
        "a - b, c - d, a - c",
        "A–B; C—D; A−C",
        "A\u2060–\u2060B C\u2060–\u2060D A\u2060–\u2060C",
        "A->B C→D A to C",
        "A B C D A C",
        "(a, b), (c, d), (a, c)",
        '"A","B"\n"C","D"\n"A","C"',
        "ABCDAC",
        "1. AB CD 2. AC",
        "1.AB 2.CD 3.AC",
        "1) AB\r\n2) CD\r\n3) AC\r\n",
        "1\tAB\tCD\n2\tAC\n\n",
        "1. AB 1... CD 2. AC 3.",
        "1 - AB, 2 - CD, 3 - AC",
        "Move 1: AB\nMove 2: CD\nMove 3: AC",
        "Orange AB, Blue CD, Orange AC",
        "\ufeff AB\u00a0CD\u200b AC ",
        "ＡＢ ＣＤ ＡＣ",
        "- AB\n- CD\n- AC",
        "0-1,2-3,0-2",
        "1-0, 3–2, 2-0",
        "1. 0-1 2. 2-3 3. 0-2",
        "AB CD AC 1-0",
        "1. AB CD 2. AC 0–1.\n",
        "Orange: AB, AC / Blue: CD",
        "Blue lines\nCD\nOrange lines\nAB\nAC",
        "AB orange, CD blue, AC orange",
        "Move,Orange,Blue\r\n1,AB,CD\r\n2,AC,\r\n",
        '"Orange";"Blue"\n"AB";"CD"\n"AC";""',
        "| Move | Orange | Blue |\n|---|---|---|\n| 1 | AB | CD |\n| 2 | AC | |",
        "Orange\tBlue\nAB\tCD\nAC\nSam won, at last",
        "Orange, Blue\nAB, CD, AC",
        "Blue,Orange\nCD,AB\n,AC",
        "My game with Sam, 25 Dec 2026\n\nAB CD AC\nSam won 1-0",
        '[Event "Maths club"]\n[Result "1-0"]\n\n1. AB CD 2. AC 1-0',
        "Sam against Ann: AB CD AC",
        "classic: AB CD AC",
        "Partie de lundi\nAB CD AC",
        "PARTIE DE LUNDI : AB CD AC",
        "ab cd ac\nGame to be checked",
        "Move,Blue,Orange,Remarks\n1,CD,AB,EF was better\n2,,AC,EF",
        'Move,Orange,Blue,Notes\n1,AB,CD,"slow,\nbut ""safe"""\n2,AC,,bad, very bad',
        "Orange;Why;Blue (Ann);Time\nAB;to start;CD;10:15\nAC;;;10:16",
        "Orange\tBlue\nAB\tCD\ta quiet start\nAC",
        "Move,Line,Comment\n1,AB,good\n2,CD,not EF\n3,AC,",
        "Move,Sam,Ann,Comment\n1,AB,CD,good\n2,AC,,",
        "Orange,Blue\n0-1,2-3\n0-2,",
        "Orange, Blue, 25 Dec\nAB, CD\nAC",
    ],
)
def test_reads_what_people_type(text):
    assert read_game(CLASSIC, text).moves == ((0, 1, 0), (2, 3, 1), (0, 2, 0))


@pytest.mark.parametrize(
    ("text", "fault", "number", "typed"),
    [
        ("AB CD ba", "line_taken", 3, "ba"),
        ("ABCDBA", "line_taken", 3, "BA"),
        ("1. AB CD 2. AG", "bad_line", 3, "AG"),
        ("AB CC", "bad_line", 2, "CC"),
        ("AB ÄB", "bad_line", 2, "ÄB"),
        ("0-1,2-6", "bad_line", 2, "2-6"),
        ("0-1,-2-3", "bad_line", 2, "-2-3"),
        ("0-1,2-" + "9" * 5000, "bad_line", 2, "2-" + "9" * 5000),
        ("AB C", "unreadable", 2, "C"),
        ("AB C D-E", "unreadable", 2, "C"),
        ("AB CDE", "unreadable", 2, "CDE"),
        ("my AB", "bad_line", 1, "my"),
        ("AB game CD", "unreadable", 2, "game"),
        ("AB 23 CD", "unreadable", 2, "23"),
        ("AB A1 CD", "unreadable", 2, "A1"),
        ("AB0 CD1", "unreadable", 1, "AB0"),
        ("0-1,2", "unreadable", 2, "2"),
        ("0-1-2", "unreadable", 2, "2"),
        ("0,1", "unreadable", 1, "0"),
        ("0.1", "unreadable", 1, "0"),
        ("AB CD 2-1", "mixed", 3, "2-1"),
        ("1-0 CD EF", "mixed", 2, "CD"),
        ("Orange: AB / Blue: CD, EF", "out_of_turn", 3, "EF"),
        ("Orange: AB, AC, AD / Blue: CD", "out_of_turn", 4, "AD"),
        ("Blue AB, Orange CD, Blue AC", "out_of_turn", 1, "AB"),
        ("Blue,Orange\nCD,AB\nEF,AC", "out_of_turn", 1, "CD"),
        ("Orange,Blue\nAB,\nCD,\nEF,", "out_of_turn", 2, "CD"),
        ("Move\tOrange\tBlue\r\n1\t\tAB\r\n2\t\tCD", "out_of_turn", 1, "AB"),
        ("Orange;Blue\nAB;\nAC;CD\nAD;EF", "out_of_turn", 2, "AC"),
        ("Orange AB, Blue CD\nOrange AG, Blue AH", "bad_line", 3, "AG"),
        ("ABCDAX\nEF", "unreadable", 1, "ABCDAX"),
        ("First AB\nCD", "unreadable", 1, "First"),
        ("AB\nthen\nCD", "unreadable", 2, "then"),
        ("Sam drew DE first\nAB CD", "unreadable", 1, "Sam"),
        ("Orange, Blue\nAB, CD, AX", "bad_line", 3, "AX"),
        ("Move,Orange,Blue,Notes\n1,AB,oops,fine", "unreadable", 2, "oops"),
        ('Orange,Blue,Notes\nAB,CD,"never closed\nAC,,', "bad_quotes", 1, '"'),
        ("hello there", "unreadable", 1, "hello"),
        ("Game one: nothing", "unreadable", 1, "Game"),
        ("AB DE AC DF BC EF", "game_over", 6, "EF"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_names_the_wrong_move(text, fault, number, typed):
    with pytest.raises(BadNotation) as caught:
        read_game(CLASSIC, text)
    assert (caught.value.fault, caught.value.number, caught.value.text) == (fault, number, typed)


def test_a_result_is_a_line_only_among_numbered_lines():
    assert write_game(read_game(CLASSIC, "CD EF 1-0")) == "CD EF"
    assert write_game(read_game(CLASSIC, "2-3 4-5 1-0")) == "CD EF AB"


def test_a_list_for_each_colour_follows_the_variants_turns():
    text = "Two lines\nOrange: AB, AC / Blue: CD, EF"
    assert named_variant(text) == TWO_LINES
    assert write_game(read_game(TWO_LINES, text)) == "AB AC CD EF"
    assert write_game(read_game(CLASSIC, text)) == "AB CD AC EF"


@given(
    st.sampled_from([CLASSIC, TWO_LINES]),
    st.permutations(CLASSIC.lines),
    st.sampled_from([" ", "-", ", ", "\n", ""]),
)
def test_reads_back_every_position_that_it_writes(variant, lines, between):
    position = Position.start(variant)
    for line in lines:
        assert read_game(variant, write_game(position, between)) == position
        if position.closed:
            break
        position = position.play(*line)


@given(st.text() | st.text("abcdefgAB0123²٣ß -,.:)\n"))
def test_any_text_is_a_legal_game_or_is_refused(text):
    with suppress(BadNotation):
        position = read_game(CLASSIC, text)
        assert position == Position.replay(CLASSIC, position.moves)


def pasted(text):
    position = position_from_text(CLASSIC, text, may_name_variant=True)
    return position.variant.id, write_game(position)


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_sites_own_words_in_any_language_give_what_the_english_gives(language):
    with translation.override(language):
        orange, blue, classic, two_lines = map(
            translation.gettext, ("Orange", "Blue", "Classic", "Two lines")
        )
    assert pasted(f"{two_lines}: AF BE CD AC") == ("two-lines", "AF BE CD AC")
    assert position_from_text(TWO_LINES, classic, may_name_variant=True).variant is CLASSIC
    for text in (
        f"{orange}: AF, CD / {blue}: BE, AC",
        f"AF {orange.lower()}, BE {blue.upper()}, CD {orange}, AC {blue}",
        f"Nr,{orange},{blue}\n1,AF,BE\n2,CD,AC",
    ):
        assert pasted(text) == ("classic", "AF BE CD AC")
    assert pasted(f"Nr,{blue},{orange}\n1,CD,AB\n2,,AC") == ("classic", "AB CD AC")
    with pytest.raises(Refusal):
        pasted(f"Nr,{blue},{orange}\n1,BE,AF\n2,AC,CD")


@pytest.mark.parametrize("name", ["dos lineas", "DOS LI\u0301NEAS", "deux-traits", "خطان"])
def test_a_variants_name_needs_no_accents(name):
    assert pasted(f"{name}: AF BE")[0] == "two-lines"


@pytest.mark.parametrize(
    "text",
    [
        "Zug,Orange,Blau\n1,AF,BE\n2,CD,AC",
        "Zug;Linie;Bemerkung\n1;AF;gut\n2;BE;nicht DE\n3;CD;\n4;AC;",
        "Líneas de Naranja: A–F, C–D. Líneas de Azul: B–E, A–C.",
        "Traits en Orange\u00a0: A–F, C–D. Traits en Bleu\u00a0: B–E, A–C.",
        "Partida de terça\nJogada 1: AF\nJogada 2: BE\nJogada 3: CD\nJogada 4: AC",
        "橙方的线：AF、CD。蓝方的线：BE、AC。",
        "第1步：AF 第2步：BE 第3步：CD 第4步：AC",
        "خطوط البرتقالي: AF، CD. خطوط الازرق: BE، AC.",
        "النقلة ١: AF النقلة ٢: BE النقلة ٣: CD النقلة ٤: AC",
    ],
)
def test_reads_a_game_written_in_another_language(text):
    assert pasted(text) == ("classic", "AF BE CD AC")


def test_text_that_swells_when_it_is_made_plain_is_too_long():
    with pytest.raises(Refusal) as caught:
        pasted("\ufdfa" * 1000)
    assert "too long" in caught.value.message
