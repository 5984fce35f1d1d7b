"""`sixdots duel`, on what pupils hand in."""

import json
import os
import subprocess
import sys
from io import StringIO
from textwrap import dedent

import pytest
from django.core.management import CommandError, call_command

from game.duel import bots
from game.sim import read_game, variant
from tests.support.server import ROOT

FIRST_LINE = "def choose(position):\n    return position.legal_moves()[0]\n"
PERFECT = """
    from game.sim import analyse
    def choose(position):
        verdicts = analyse(position)
        return max(verdicts, key=lambda line: verdicts[line].merit)
"""


@pytest.fixture
def hand_in(tmp_path, monkeypatch):
    monkeypatch.setattr(bots, "LOAD_SECONDS", 120)

    def write(source, name="bot.py"):
        file = tmp_path / "Zoë’s class" / name
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(source if isinstance(source, bytes) else dedent(source).encode())
        return str(file)

    return write


def printed(*arguments, **options):
    out = StringIO()
    call_command("duel", *arguments, stdout=out, **{"games": 2, "seconds": 60} | options)
    return out.getvalue()


def duel(*arguments, **options):
    return json.loads(printed(*arguments, json=True, **options))


def test_seats_swap_and_a_perfect_bot_takes_every_chance(hand_in):
    result = duel(hand_in(PERFECT), "hard", games=4)
    assert [(game["first"], game["winner"]) for game in result["games"]] == [(0, 1), (1, 0)] * 2
    for score in result["bots"]:
        assert (score["won"], score["lost"], score["won_as_second"]) == (2, 2, 2)
        assert score["chances_taken"] == score["chances_offered"] > 0
    assert all(read_game(variant("classic"), game["moves"]).is_over for game in result["games"])


def test_draws_are_counted_and_two_of_a_name_are_told_apart():
    assert printed("hard", "hard", variant="5-avoid-triangle").splitlines() == [
        "5-avoid-triangle, seed 0",
        "          Won  Drawn  Lost  Won as 1st  Won as 2nd  Winning chances taken",
        "hard (A)    0      2     0           0           0               had none",
        "hard (B)    0      2     0           0           0               had none",
    ]


def test_an_unsolved_board_has_no_share_of_chances():
    assert "not solved" in printed("easy", "easy", variant="8-avoid-square")


def test_unseeded_randomness_and_sets_of_strings_repeat_with_the_seed(hand_in):
    bot = hand_in("""
        import random, numpy
        random.seed()
        own = random.Random()
        def choose(position):
            lines = list({f"{a}-{b}" for a, b, _ in position.legal_moves()})
            luck = random.randrange(99) + own.randrange(99) + numpy.random.randint(99)
            return lines[luck % len(lines)]
    """)
    first, again, other = (duel(bot, "easy", games=4, seed=seed)["games"] for seed in (1, 1, 2))
    assert first == again != other
    assert len({game["moves"] for game in first}) == 4
    assert not any(game["forfeit"] for game in first)


def test_untidy_but_working_files_play_as_the_clean_one_does(hand_in, tmp_path):
    hand_in("def pick(position):\n    return position.legal_moves()[0]\n", "game.py")
    hand_in("from game import pick\n", "helpers.py")
    hand_in("opening book", "book.txt")
    untidy = dedent("""
        # Zoë’s bot
        from __future__ import annotations
        import os, sys, numpy
        from dataclasses import dataclass
        from helpers import pick
        print("Loading 🎲", open("book.txt").read())

        @dataclass
        class Memory:
            turns: int = 0

        def choose(position):
            print('{"move": [0, 0]}' * 9000)
            os.write(1, b"not through print\\n")
            sys.stdin.read()
            a, b, colour = pick(position)
            names = "ABCDEF"[a], "ABCDEF"[b]
            forms = [b, a], "".join(names).lower(), numpy.array([a, b]), {a, b}, names
            return forms[position.ply // 2 % len(forms)]

        if __name__ == "__main__":
            input("Try it?")
    """)
    windows = hand_in(untidy.replace("\n", "\r\n").encode("utf-8-sig"), "my bot (1).py.txt")
    clean = hand_in(FIRST_LINE, "random.py")
    assert duel(windows, "medium")["games"] == duel(clean, "medium")["games"]
    assert not list(tmp_path.rglob("__pycache__"))


def choosing(statement):
    return f"import os, sys\ndef choose(position):\n    {statement}\n"


ADVICE = "A move is like (0, 1) or 'AB'."
AT = " (bot.py, line 3)"
FORFEITS = [
    ("def choose(position)\n    pass", "has a syntax error: expected ':' (bot.py, line 1)"),
    ("def chose(position): pass", "defines no function choose(position)"),
    (FIRST_LINE.encode("utf-16"), "cannot be read. Save it as plain text in UTF-8"),
    ("import sys\nsys.exit()", "called exit() (bot.py, line 2)"),
    ("name = input()", "called input(), but nobody types in a duel (bot.py, line 1)"),
    (choosing("return [][1]"), f"crashed with IndexError: list index out of range{AT}"),
    (choosing("raise OSError('a\\nb\\x1b[2J')"), f"crashed with OSError: a b [2J{AT}"),
    (choosing("os._exit(0)"), "ended its own process, or crashed Python"),
    (choosing("pass"), "returned None. Is a `return` missing?"),
    (choosing("return 0.0, 1.0"), f"returned (0.0, 1.0). {ADVICE}"),
    (choosing("return [(0, 1), (0, 2)]"), f"returned [(0, 1), (0, 2)]. {ADVICE}"),
    (choosing("return -1, 2"), "chose (-1, 2), which is no line of this board"),
    (choosing("return 'AB CD'"), "chose 'AB CD', which is no line of this board"),
    (choosing("return 0, 1"), "chose (0, 1), which is drawn already"),
]


@pytest.mark.parametrize(("source", "reason"), FORFEITS, ids=[why[:24] for _, why in FORFEITS])
def test_a_fault_loses_each_game_with_its_reason(hand_in, source, reason):
    faulty, opponent = duel(hand_in(source), "easy")["bots"]
    assert (faulty["lost"], faulty["forfeits"], opponent["won"]) == (2, {reason: 2}, 2)


def test_an_endless_loop_loses_that_game_only(hand_in, monkeypatch):
    looping = hand_in("""
        def choose(position):
            while position.ply == 0:
                print("thinking")
            return position.legal_moves()[0]
    """)
    games = duel(looping, "easy", seconds=3)["games"]
    assert [game["forfeit"] for game in games] == ["took over 3 s for a move", None]

    monkeypatch.setattr(bots, "LOAD_SECONDS", 0.2)
    score = duel(hand_in("while True: pass"), "easy")["bots"][0]
    assert score["forfeits"] == {"took over 0.2 s to load, before any move": 2}
    # As second player it had a win to take.
    assert (score["chances_taken"], score["chances_offered"]) == (0, 1)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["nobody.py", "easy"], "nobody.py is neither a file nor one of easy, medium, hard"),
        (["easy", "easy", "--variant", "5-avoid-circle"], "not 'circle'"),
        (["easy", "easy", "--variant", "three-players"], "a game for two"),
        (["easy", "hard", "--variant", "9-avoid-path"], "only easy and medium"),
        (["easy", "easy", "--games", "0"], "--games is from 1"),
        (["easy", "easy", "--seconds", "nan"], "--seconds is over 0"),
    ],
)
def test_bad_arguments_are_explained(arguments, message):
    with pytest.raises(CommandError, match=message):
        call_command("duel", *arguments)


def test_the_command_needs_no_database_and_prints_in_any_encoding(hand_in, tmp_path):
    bot = hand_in(choosing("print('seen'); raise ValueError('🎲')"))
    environment = {
        key: value for key, value in os.environ.items() if key != "DJANGO_SETTINGS_MODULE"
    }
    environment |= {"SIXDOTS_DATA_DIR": str(tmp_path / "data"), "PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, ROOT / "manage.py", "duel", bot, "easy", "--seconds", "60"]
    ran = subprocess.run([*command, "--prints", "--moves"], env=environment, capture_output=True)
    assert ran.returncode == 0, ran.stderr
    assert b"lost 20 games because it crashed with ValueError: \\U0001f3b2" in ran.stdout
    assert b"\n20. easy started: " in ran.stdout
    assert (ran.stderr.count(b"seen"), ran.stdout.count(b"seen")) == (20, 0)
    assert not list(tmp_path.rglob("*.sqlite3"))
