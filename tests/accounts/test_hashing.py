"""Passwords, under the hasher that the site runs with."""

import pytest
from django.contrib.auth.hashers import Argon2PasswordHasher

from game.models import Account
from sixdots_site.settings import PASSWORD_HASHERS
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def test_a_new_hash_has_owasps_settings(settings):
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    Person().signed_up("Ada")
    assert Account.objects.get().password.startswith("argon2$argon2id$v=19$m=19456,t=2,p=1$")


def test_an_older_hash_logs_in_and_ends_no_other_login(settings):
    settings.PASSWORD_HASHERS = [f"{Argon2PasswordHasher.__module__}.Argon2PasswordHasher"]
    laptop = Person().signed_up("Ada")
    assert "m=102400" in Account.objects.get().password
    settings.PASSWORD_HASHERS = PASSWORD_HASHERS
    assert Person().logged_in("Ada").player == laptop.player
    assert laptop.get("/account/email").status_code == 200
