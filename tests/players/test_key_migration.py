"""Accounts and standings whose keys were stored by the first release."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.models import Account, SearchKey
from tests.support.client import PASSWORD
from tests.support.people import Person, board, form_errors

pytestmark = pytest.mark.django_db

# Each name's login key and look key, as that release computed them.
RELEASED = {
    "İpek": ("i\u0307pek", "l\u0307pek"),
    "ipek": ("ipek", "lpek"),
    "İlkız": ("i\u0307lkız", "l\u0307lklz"),
    "Ilkız": ("ilkız", "llklz"),
    "İdil": ("i\u0307dil", "l\u0307dll"),
    "Ella": ("ella", "ella"),
}


@pytest.fixture(autouse=True)
def _migrated():
    for number, (name, (login_key, look_key)) in enumerate(RELEASED.items()):
        person = Person().signed_up(f"Player {number}")
        player = person.saved_streak(1).player
        player.entries.update(name=name)
        player.name = name
        player.save()
        stored = {"username": name, "login_key": login_key, "look_key": look_key}
        Account.objects.filter(player=player).update(**stored)
    SearchKey.objects.all().delete()
    migration = import_module("game.migrations.0004_recompute_name_keys").Migration
    for step in migration.operations:
        step.code(apps, SimpleNamespace(connection=connection))


def test_everyone_logs_in_as_before_even_where_two_names_now_share_a_key():
    new = {"password1": "hexagons-forever", "password2": "hexagons-forever"}
    for name in RELEASED:
        person = Person().logged_in(name)
        assert person.post("/account", {"name": name}).status_code == 302
        assert person.post("/account/password", {"oldpassword": PASSWORD, **new}).status_code == 302
        assert Person().logged_in(name.casefold(), "hexagons-forever").player.name == name


def test_the_new_rules_hold_for_old_accounts_and_entries():
    assert Person().logged_in("idil").player.name == "İdil"
    assert "already has" in form_errors(Person().try_sign_up("EIIa"))
    Person().signed_up("Elia")
    assert board(q="ipek") == [(1, "İpek", 1), (2, "ipek", 1)]
