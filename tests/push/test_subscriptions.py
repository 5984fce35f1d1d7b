"""A subscription lasts no longer than the login that made it."""

import json

import pytest
from django.utils import timezone

from game.models import Player, PushNotice, PushSubscription, Sitting
from game.models.player import FOR_GOOD
from tests.push.support import HOUR, move, send_due_in
from tests.support.client import PASSWORD
from tests.support.people import Person

pytestmark = pytest.mark.django_db

NEW = "a new one, too"


def with_a_turn(person):
    friend = Person().as_guest("Bo")
    move(friend, friend.game_with(person, clock={"days": 3}), 0, 1)


def refusal(response):
    return response.json()["error"]["code"]


def change_password_elsewhere(ada):
    form = {"oldpassword": PASSWORD, "password1": NEW, "password2": NEW}
    assert Person().logged_in("Ada").post("/account/password", form).status_code == 302


@pytest.mark.parametrize(
    "end",
    [
        lambda ada: ada.delete("/api/push"),
        lambda ada: ada.post("/logout"),
        lambda ada: ada.post("/account/delete", {"password": PASSWORD}),
        change_password_elsewhere,
    ],
)
def test_an_account_ends_it(subscribe, end):
    ada = Person().signed_up("Ada")
    phone = subscribe(ada)
    with_a_turn(ada)
    end(ada)
    assert not PushSubscription.objects.exists() and not PushNotice.objects.exists()
    send_due_in()
    assert not phone.requests


def test_a_logout_leaves_the_other_devices(subscribe):
    ada = Person().signed_up("Ada")
    phone, tablet = subscribe(ada), subscribe(Person().logged_in("Ada"))
    ada.post("/logout")
    Person().delete("/api/push")
    with_a_turn(Person().logged_in("Ada"))
    send_due_in()
    assert (phone.titles, tablet.titles) == ([], ["Your turn against Bo (guest)"])


def join_a_class(person):
    code = Person().as_guest().api("events", kind="class").json()["code"]
    assert person.api(f"events/{code}/join", name="Cy").status_code == 200


@pytest.mark.parametrize("sit_down", [lambda person: person.logged_in("Ada"), join_a_class])
def test_a_guests_ends_when_someone_else_takes_the_browser(subscribe, sit_down):
    Person().signed_up("Ada")
    guest = Person().as_guest()
    subscribe(guest)
    sit_down(guest)
    assert not PushSubscription.objects.exists()


def test_a_pupils_ends_with_the_sitting(subscribe):
    pupil = Person()
    join_a_class(pupil)
    subscribe(pupil)
    pupil.api("leave")
    assert not PushSubscription.objects.exists()


def test_nothing_is_sent_once_a_sitting_has_lapsed_or_the_service_is_off_the_list(
    subscribe, settings
):
    ada, cy = Person().signed_up("Ada"), Person().as_guest()
    phone, tablet = subscribe(ada), subscribe(cy)
    with_a_turn(ada)
    Sitting.objects.create(login_id=ada.cookies["sixdots"].value, ends_at=timezone.now())
    send_due_in()
    with_a_turn(cy)
    settings.PUSH_ORIGINS = []
    send_due_in()
    assert (phone.requests, tablet.requests, PushSubscription.objects.count()) == ([], [], 0)


def test_a_banned_player_gets_none(subscribe, push_service):
    ada = Person().as_guest()
    phone = subscribe(ada)
    with_a_turn(ada)
    Player.objects.filter(pk=ada.player.pk).update(banned_until=FOR_GOOD)
    send_due_in()
    assert not phone.requests
    assert refusal(ada.api("push", **push_service.new_device().subscription)) == "banned"


def test_what_is_refused_stores_nothing(subscribe, push_service):
    teacher, pupil = Person().signed_up("Ada"), Person()
    [card] = teacher.api("groups", name="7B", pupils="Cy").json()["pupils"]
    assert pupil.api("cards", card=card["card"]).status_code == 200
    good = push_service.new_device().subscription
    assert refusal(pupil.api("push", **good)) == "not_allowed"
    token = teacher.api("tokens", label="Bot").json()["token"]
    program = Person(HTTP_AUTHORIZATION=f"Bearer {token}")
    assert refusal(program.api("push", **good)) == "not_allowed"
    newcomer, keys = Person(), good["keys"]
    for wrong in (
        {"endpoint": "https://example.org/send"},
        {"endpoint": good["endpoint"] + "a" * 2048},
        {"keys": {**keys, "auth": keys["auth"][:12]}},
        {"keys": {**keys, "auth": "a"}},
        {"keys": {**keys, "p256dh": "B" + "A" * 86}},
        {"keys": None},
    ):
        assert refusal(newcomer.api("push", **good | wrong)) == "bad_request", wrong
    assert newcomer.player is None and not PushSubscription.objects.exists()


def test_a_repeat_loses_no_notice_and_may_change_the_language(subscribe):
    ada = Person().as_guest()
    phone = subscribe(ada)
    with_a_turn(ada)
    subscribe(ada, phone)
    ada.defaults["HTTP_ACCEPT_LANGUAGE"] = "fr"
    subscribe(ada, phone)
    send_due_in()
    assert [request.message["lang"] for request in phone.requests] == ["fr"]


def test_a_browser_has_one_and_a_player_has_a_few(subscribe, monkeypatch):
    monkeypatch.setattr("game.push.subscriptions.MOST_FOR_A_PLAYER", 2)
    guest, ada = Person().as_guest(), Person().signed_up("Ada")
    subscribe(ada)
    subscribe(ada, subscribe(guest))
    assert PushSubscription.objects.get().player == ada.player
    newest = {subscribe(Person().logged_in("Ada")).subscription["endpoint"] for _ in range(2)}
    assert set(PushSubscription.objects.values_list("endpoint", flat=True)) == newest


def test_a_merged_guests_deadlines_go_to_the_accounts_devices(subscribe):
    phone, guest = subscribe(Person().signed_up("Ada")), Person().as_guest()
    guests = subscribe(guest)
    with_a_turn(guest)
    guest.logged_in("Ada").post("/account/bring", {"answer": "yes"})
    send_due_in(61 * HOUR)
    assert (phone.titles, guests.titles) == (["Your time is running out against Bo (guest)"], [])


def test_the_download_names_the_service_but_holds_no_address_or_key(subscribe, push_service):
    ada = Person().signed_up("Ada")
    phone = subscribe(ada)
    text = ada.get("/account/data").getvalue().decode()
    [listed] = json.loads(text)["notifications"]
    assert (listed["origin"], listed["language"]) == (push_service.origin, "en")
    assert not [part for part in (phone.path, *phone.subscription["keys"].values()) if part in text]
