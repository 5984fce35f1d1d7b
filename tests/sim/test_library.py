"""The public names of `game.sim`, their manual, and the PettingZoo environment."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from io import StringIO
from random import Random
from xml.etree import ElementTree

import pytest
from django.core.management import call_command
from pettingzoo.test import api_test, seed_test

from game import sim
from game.sim.environment import env
from tests.support.server import ROOT

MANUAL = ROOT / "docs/programmers/library.md"


def block(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL.read_text("utf-8"), re.DOTALL)[1]


def test_the_manuals_examples_run():
    failed, tried = doctest.testfile(str(MANUAL), module_relative=False, encoding="utf-8")
    assert (failed, tried > 20) == (0, True)


def test_the_manuals_duel_agrees_with_the_command(tmp_path, monkeypatch):
    (tmp_path / "careful.py").write_text(block("python"))
    monkeypatch.chdir(tmp_path)
    command, _, shown = block("console").partition("\n")
    out = StringIO()
    call_command(*shlex.split(command)[2:], "--seconds=60", stdout=out)
    assert out.getvalue() == shown


def test_the_manual_names_all_that_is_public():
    text = MANUAL.read_text("utf-8")
    assert [name for name in sim.__all__ if not re.search(rf"[`.]{name}\b", text)] == []


def test_importing_it_brings_no_django_and_nothing_slow():
    script = "import sys, game.sim; print({'django', 'numba', 'pettingzoo'} & set(sys.modules))"
    bare = {key: value for key, value in os.environ.items() if "DJANGO" not in key}
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, env=bare, text=True)
    assert printed.strip() == "set()"


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: sim.variant(5), sim.BadVariant, r"board\(\) takes a number of dots"),
        (lambda: sim.solve("classic"), sim.BadVariant, "such as variant"),
        (lambda: sim.variant("3-avoid-triangle"), sim.BadVariant, "4 to 9 dots, not 3"),
        (lambda: sim.positions(sim.variant("big")), sim.TooLarge, "too many positions"),
        (lambda: sim.choose_move(sim.Position.start(sim.board(4)), "best"), ValueError, "easy"),
        (lambda: sim.choose_move(sim.Position.start(sim.board(9))), sim.TooLarge, "nine dots"),
        (lambda: sim.read_game(sim.board(4), "AB ba"), sim.BadNotation, "Move 2, 'ba': That line"),
        (lambda: sim.read_game(sim.board(4), "AB AE"), sim.BadNotation, "no such line"),
    ],
)
def test_a_mistake_is_explained(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_a_notebook_shows_the_lines_and_the_shape_that_ended_the_game():
    end = sim.read_game(sim.board(5, "make", "star"), "AB BC AC BD AD")
    picture = ElementTree.fromstring(end._repr_svg_())
    strokes = [path.get("stroke") for path in picture.findall("{*}path")]
    assert [strokes.count(each) for each in dict.fromkeys(strokes)] == [5, 3, 3, 2]
    assert [text.text for text in picture.findall("{*}text")] == list("ABCDE")
    assert repr(end) == "<Position 5-make-star: AB BC AC BD AD>"


# These are advice on style, which PettingZoo's own board games get too.
@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(
    "name",
    [
        "classic",
        "two-lines",
        "three-players",
        "shared-colours",
        "4-avoid-four",
        "5-make-star-one-pen",
    ],
)
def test_the_environment_passes_pettingzoos_checks_and_rewards_the_result(name):
    api_test(env(name, render_mode="ansi"), num_cycles=30)
    seed_test(lambda: env(name), num_cycles=10)

    zoo, rng, rewards = env(name), Random(1), {}
    zoo.reset()
    position = sim.Position.start(sim.variant(name))
    for agent in zoo.agent_iter():
        seen, rewards[agent], is_over, _, _ = zoo.last()
        if is_over:
            zoo.step(None)
            continue
        assert agent == f"player_{position.turn}"
        assert seen["action_mask"].sum() == len(position.legal_moves())
        own = position.owned[position.colours_to_play[0]]
        assert seen["observation"][:, 0].sum() == own.bit_count()
        move = sim.choose_move(position, "easy", rng)
        zoo.step(zoo.unwrapped.action_of(move))
        position = position.play(*move)
    assert position.is_over and zoo.unwrapped.position == position
    losers = [agent for agent, reward in rewards.items() if reward < 0]
    assert losers == ([] if position.loser is None else [f"player_{position.loser}"])
    assert sum(rewards.values()) == 0
