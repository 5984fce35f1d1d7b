"""The chances that an entry shows beside its length."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.models import Entry
from game.play.actions.start import continue_streak
from game.sim.opponents import perfect_candidates
from game.sim.review import winner
from tests.support.people import Person
from tests.support.rated import draw_lines

pytestmark = pytest.mark.django_db


def test_an_entry_counts_its_chances_and_so_does_the_upgrade():
    ada, winning_turns = Person().as_guest(), []

    def best(position):
        winning_turns.append(winner(position) == 0)
        return perfect_candidates(position)[0]

    while (game := continue_streak(ada.player)).round < 1:
        winning_turns.clear()
        draw_lines(game, best, 15)
    saved = ada.api("hall-of-fame", game=ada.resign(game.id), name="Ada").json()
    chances = sum(winning_turns)
    assert saved["chances_taken"] == saved["chances_offered"] == chances > 0
    for page in ("/hall-of-fame", saved["url"]):
        assert f"Took {chances} of {chances} chance" in ada.text(page)

    Entry.objects.update(chances_taken=0, chances_offered=0)
    [step] = import_module("game.migrations.0013_count_chances").Migration.operations
    step.code(apps, SimpleNamespace(connection=connection))
    assert Entry.objects.values_list("chances_taken", "chances_offered").get() == (chances, chances)
