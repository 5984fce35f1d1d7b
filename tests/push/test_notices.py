"""What is sent and when, and what follows from each answer of a push service."""

import time

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.models import PushNotice, PushSubscription
from game.push.addresses import service_of
from game.push.delivery import deliver
from game.push.queue import MOST_TRIES, claim, finish, first_due, plan
from tests.events.tournament import Tournament
from tests.push.support import HOUR, due_in, move, say, send_due_in
from tests.support.people import Person
from tests.support.push_service import DROP, HANG

pytestmark = pytest.mark.django_db

TURN = "Your turn against Bo"
LAST_CALL = "Your time is running out against Bo"


@pytest.fixture
def ada():
    return Person().signed_up("Ada")


@pytest.fixture
def bo():
    return Person().signed_up("Bo")


@pytest.fixture
def phone(ada, subscribe):
    return subscribe(ada)


@pytest.fixture
def game(ada, bo, phone):
    """A slow one, in which it has just become Ada's turn."""
    game = bo.game_with(ada, clock={"days": 3})
    move(bo, game, 0, 1)
    return game


def test_each_turn_is_told_once_on_each_device(ada, bo, phone, game, subscribe, push_service):
    send_due_in()
    send_due_in(HOUR)
    [request] = phone.requests
    assert request.message["title"] == TURN
    assert request.message["body"] == "Time left to move: 3\xa0days"
    assert (request.message["url"], request.message["tag"]) == (f"/g/{game}", game)
    assert 71 * HOUR < int(request.headers["TTL"]) <= 72 * HOUR
    assert request.key == ada.get("/api/push").json()["key"]
    assert request.claims["aud"] == push_service.origin
    assert time.time() < request.claims["exp"] < time.time() + 24 * HOUR
    assert request.claims["sub"].startswith("mailto:") and "localhost" not in request.claims["sub"]

    tablet = subscribe(Person(HTTP_ACCEPT_LANGUAGE="ar").logged_in("Ada"))
    move(ada, game, 2, 3)
    send_due_in()
    assert not PushNotice.objects.exists()
    move(bo, game, 4, 5)
    send_due_in()
    assert phone.titles == [TURN, TURN]
    assert phone.requests[0].headers["Topic"] == phone.requests[1].headers["Topic"]
    [message] = (request.message for request in tablet.requests)
    assert (message["lang"], message["dir"]) == ("ar", "rtl")


def test_a_turn_that_is_answered_at_once_is_not_told(ada, phone, game):
    move(ada, game, 2, 3)
    send_due_in()
    assert not phone.requests


@pytest.mark.parametrize(("days", "hours_before"), [(1, 6), (3, 12)])
def test_a_near_deadline_is_told_once_even_for_a_turn_from_before(
    ada, bo, subscribe, days, hours_before
):
    ada.game_with(bo, clock={"days": days})
    phone, last_call = subscribe(ada), (24 * days - hours_before) * HOUR
    send_due_in(last_call - HOUR)
    assert not phone.requests
    send_due_in(last_call + 1)
    send_due_in(last_call + HOUR)
    assert phone.titles == [LAST_CALL]
    assert phone.requests[0].headers["Urgency"] == "high"


def test_a_challenge_is_told_unless_it_is_withdrawn_or_blocked_first(ada, bo, phone):
    def challenge(sender):
        return sender.api("games", mode="friend", opponent="Ada").json()["id"]

    say(bo, challenge(bo), "decline")
    challenge(Person().signed_up("Cy"))
    assert ada.api("blocks", name="Cy").status_code == 200
    challenge(bo)
    send_due_in()
    assert phone.titles == ["Bo challenges you"]


def test_a_game_at_one_sitting_tells_only_of_a_takeback(ada, bo, phone):
    game = bo.game_with(ada)
    with CaptureQueriesContext(connection) as queries:
        move(bo, game, 0, 1)
    assert not [query for query in queries if "game_push" in query["sql"]]
    say(bo, game, "takeback")
    send_due_in()
    assert phone.titles == ["Bo asks to take back their last turn."]
    say(ada, game, "decline")
    send_due_in(25 * HOUR)
    assert (len(phone.requests), PushNotice.objects.count()) == (1, 0)


def test_a_tournament_tells_of_a_round_and_of_the_choice_before_a_deciding_game(subscribe):
    tournament = Tournament("knock-out", 2)
    ada, bo = (subscribe(tournament.pupils[name]) for name in ("Ada", "Bo"))
    tournament.control("start")
    send_due_in()
    assert (ada.titles, bo.titles) == (["The final: you play Bo"], ["The final: you play Ada"])
    tournament.lose("Ada", "Bo", "Ada", "Bo")
    send_due_in(10)
    assert (ada.titles[1:], bo.titles[1:]) == (
        ["Choose who starts the deciding game against Bo"],
        [],
    )
    assert ada.requests[1].message["url"] == f"/j/{tournament.code}"


@pytest.mark.parametrize(
    ("format", "name"), [("knock-out", "Semi-finals"), ("all-play-all", "Round 1")]
)
def test_a_round_is_called_what_its_chart_calls_it(subscribe, format, name):
    tournament = Tournament(format, 4)
    ada = subscribe(tournament.pupils["Ada"])
    tournament.control("start")
    send_due_in()
    assert ada.titles == [f"{name}: you play Di"]
    assert f"{name} ·" in tournament.host.text(f"/j/{tournament.code}/results")


def test_a_page_that_polls_is_looking_unless_its_tab_is_hidden(ada, phone, game, monkeypatch):
    monkeypatch.setattr("game.live.presence._REQUEST_LOOKS_FOR_MS", 10**9)
    monkeypatch.setattr("game.live.presence.REQUEST_COUNTS_FOR_MS", 10**9)
    monkeypatch.setattr("game.live.attend._RENEW_AFTER_MS", 0)
    ada.api("poll", topics=["me"])
    for seconds in (4, 100, 61 * HOUR, 62 * HOUR):
        send_due_in(seconds)
    assert not phone.requests
    ada.api("poll", topics=["me"], hidden=True)
    say(ada, game, "ping", hidden=True)
    send_due_in(63 * HOUR)
    assert phone.titles == [LAST_CALL]


@pytest.mark.parametrize("answer", [500, 503, 429, DROP, HANG])
def test_a_failure_is_tried_again_later_and_later(phone, game, answer, monkeypatch, caplog):
    phone.answers = [answer] * 2
    for count, seconds in enumerate((4, 10, 21), 1):
        with monkeypatch.context() as patch:
            if phone.answers[:1] == [HANG]:
                patch.setattr("game.push.delivery.TIME_OUT_SECONDS", 0.3)
            send_due_in(seconds)
        phone.wait_for(count)
    send_due_in(HOUR)
    assert phone.titles == [TURN] * 3
    assert "push service" in caplog.text and phone.path[6:] not in caplog.text


def test_it_waits_as_it_is_asked_and_gives_up_in_the_end(phone, game):
    phone.answers = [(429, {"Retry-After": "900"}), (503, {"Retry-After": "soon"})]
    send_due_in()
    send_due_in(600)
    assert len(phone.requests) == 1
    PushNotice.objects.update(tries=MOST_TRIES - 1)
    send_due_in(910)
    send_due_in(10 * HOUR)
    assert len(phone.requests) == 2


def test_a_try_again_says_only_what_still_holds(ada, phone, game):
    phone.answers = [500]
    send_due_in()
    move(ada, game, 2, 3)
    send_due_in(HOUR)
    assert len(phone.requests) == 1


@pytest.mark.parametrize("status", [302, 307, 400, 403, 404, 410, 413])
def test_a_refusal_is_final_and_no_redirect_is_followed(phone, game, push_service, status):
    elsewhere = push_service.new_device()
    phone.answers = [(status, {"Location": elsewhere.subscription["endpoint"]})]
    send_due_in()
    send_due_in(HOUR)
    assert (len(phone.requests), elsewhere.requests) == (1, [])
    is_kept = status not in (404, 410)
    assert (PushSubscription.objects.exists(), PushNotice.objects.exists()) == (is_kept, is_kept)


def test_only_one_process_sends_and_another_takes_over_if_it_dies(phone, game):
    now, [notice] = due_in()
    assert claim(notice, now) and not claim(notice, now)
    send_due_in(60)
    assert not phone.requests
    send_due_in(200)
    assert phone.titles == [TURN]
    assert not claim(notice, now + 300_000), "what it read before is out of date"


def test_a_change_during_a_try_is_neither_lost_nor_sent_twice(bo, phone, game):
    now, [notice] = due_in()
    claim(notice, now)
    planned = plan(notice, now)
    say(bo, game, "takeback")
    assert not due_in(10)[1]
    finish(notice, planned, deliver(planned.letter), now)
    send_due_in(10)
    assert phone.titles == [TURN, "Bo asks to take back their last turn."]


def test_a_busy_service_is_passed_over(game, push_service):
    now, notices = due_in()
    assert first_due(now, 10, ["https://push.invalid"]) == notices != []
    assert first_due(now, 10, [service_of(push_service.origin)]) == []

    # Nothing is sent from here on.
    PushSubscription.objects.update(origin="https://one.notify.windows.com")
    assert first_due(now, 10, [service_of("https://other.notify.windows.com")]) == []
    assert len(first_due(now, 10, [service_of("https://web.push.apple.com")])) == 1


def test_a_pupils_name_is_never_pushed(ada, phone):
    pupil, code = Person(), ada.api("events", kind="class").json()["code"]
    assert pupil.api(f"events/{code}/join", name="Cy").status_code == 200
    move(pupil, pupil.game_with(ada, clock={"days": 3}), 0, 1)
    send_due_in()
    assert phone.titles == ["A game is waiting for you"]
    assert "Cy" not in phone.requests[0].message["body"]


def test_a_notice_whose_subscription_went_at_the_same_moment_is_cleared():
    PushNotice.objects.create(subscription_id=7, game="abc", due_at=0)
    send_due_in()
    assert not PushNotice.objects.exists()
