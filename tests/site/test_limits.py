import re
from pathlib import Path

import pytest

from game import limits
from tests.support.client import PASSWORD
from tests.support.people import Person, new_moderator

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("limited")]


def tries_until_refused(attempt):
    for tries in range(1000):
        if (response := attempt()).status_code == 429:
            assert int(response["Retry-After"]) > 0
            return tries
    return None


def test_wrong_passwords_are_slowed_however_the_name_is_spelled_but_only_for_the_guesser():
    Person().signed_up("Ada"), Person().signed_up("Bob")
    spellings = iter(["Ada", "ADA", "ａｄａ", " ada"] * 9)
    assert tries_until_refused(lambda: Person().try_log_in(next(spellings), "guess")) == 8
    assert Person().try_log_in("Ada").status_code == 429
    assert Person().try_log_in("Ada", REMOTE_ADDR="127.0.0.2").status_code == 302
    assert Person().try_log_in("Bob").status_code == 302
    assert tries_until_refused(lambda: Person().try_log_in("Nobody", "guess")) == 8


def test_guesses_from_many_addresses_are_slowed_too():
    Person().signed_up("Ada")
    addresses = (f"127.0.0.{number}" for number in range(1, 200))

    def guess():
        return Person().try_log_in("Ada", "guess", REMOTE_ADDR=next(addresses))

    assert tries_until_refused(guess) == limits.WRONG_PASSWORDS_PER_NAME.most


def test_the_admin_has_no_login_form_of_its_own():
    new_moderator()
    visitor = Person()
    response = visitor.post("/admin/login/", {"username": "Mo", "password": PASSWORD})
    assert (response.url, visitor.player) == ("/login?next=%2Fadmin%2F", None)


@pytest.mark.parametrize("path", ["/account/password", "/account/email", "/account/delete"])
def test_a_logged_in_device_cannot_be_used_to_guess_the_password(path):
    ada = Person().signed_up("Ada")
    form = {"password": "guess", "oldpassword": "guess"}
    assert tries_until_refused(lambda: ada.post(path, form)) == 8


def test_right_passwords_are_never_counted():
    Person().signed_up("Ada")
    assert {Person().try_log_in("Ada").status_code for _ in range(20)} == {302}


def test_each_kind_of_request_has_its_limit():
    ada = Person().as_guest()
    attempts = {
        limits.SAVES_PER_PLAYER: lambda: ada.api("hall-of-fame", game="x"),
        limits.REPORTS_PER_PLAYER: lambda: ada.api("reports", game="x"),
        limits.DOWNLOADS_PER_PLAYER: lambda: ada.get("/account/data"),
        limits.GAMES_PER_PLAYER: lambda: ada.api("games", mode="local"),
        limits.RESETS_PER_EMAIL: lambda: ada.post("/account/reset", {"email": "a@example.com"}),
    }
    for limit, attempt in attempts.items():
        assert tries_until_refused(attempt) == limit.most, limit
    assert tries_until_refused(lambda: ada.api("me/name", name="A")) == 19
    error = ada.api("me/name", name="A").json()["error"]
    assert (error["code"], error["retry_after"]) == ("rate_limited", 60)
    assert tries_until_refused(lambda: Person().api("me/name", name="A")) == 299


def test_a_class_of_thirty_behind_one_address_meets_no_limit():
    rude = Person().as_guest().saved_streak(1)
    for number in range(30):
        name = f"Pupil {number} of 7B"
        pupil = Person().as_guest(name)
        assert pupil.api("games", mode="streak").status_code == 200
        pupil.saved_streak(1, name)
        assert pupil.api("reports", game=rude.game_id).status_code == 200
        pupil.signed_up(name).post("/logout")
        assert [pupil.try_log_in(name, "typo").status_code for _ in range(3)] == [200] * 3
        pupil.logged_in(name)


def test_the_docs_give_every_limit_as_it_is():
    docs = (Path(__file__).parents[2] / "docs/hosts/limits.md").read_text()
    rows = re.findall(r"\| ([\d,]+) \| (\d+) min \| `(\w+)` \|", docs)
    stated = {name: (int(most.replace(",", "")), int(span) * 60) for most, span, name in rows}
    actual = {name: each[1:] for name, each in vars(limits).items() if type(each) is limits.Limit}
    assert stated == actual
