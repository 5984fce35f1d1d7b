"""The queue for slow work, and the requests that wait in it."""

import asyncio
import json
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.urls import resolve

from game.accounts.data_file import data_file
from game.common import slow_queue
from game.common.refusal import Refusal
from game.common.slow_queue import QueueFull, SlowQueue, is_abandoned
from sixdots_site.http import PooledHandler
from sixdots_site.slow_routes import queue_for
from tests.support.client import sign_up
from tests.support.people import Person


class Held:
    """A queue whose thread is busy until `release`."""

    def __init__(self, queue=None):
        self.queue, self.done, self._gate = queue or SlowQueue("test"), [], threading.Event()
        self.first = self.queue.submit(self._wait, "elsewhere", b"")

    def _wait(self):
        self._gate.wait(30)
        self.saw_abandonment = is_abandoned()

    def add(self, name, network="school", browser=None):
        browser = (browser or name).encode()
        return self.queue.submit(lambda: self.done.append(name), network, browser)

    async def release(self, *answers):
        self._gate.set()
        return await asyncio.gather(*answers, return_exceptions=True)


def test_those_who_ask_for_least_go_first():
    async def run():
        held = Held()
        answers = [held.add(f"greedy{n}", browser="greedy") for n in range(3)]
        answers += [held.add("classmate"), held.add("stranger", "home")]
        await held.release(*answers)
        return held.done

    assert asyncio.run(run()) == ["greedy0", "stranger", "classmate", "greedy1", "greedy2"]


@pytest.mark.parametrize(("browser", "network"), [("greedy", "school"), (None, "home")])
def test_a_full_queue_refuses_whoever_filled_it(browser, network):
    async def run():
        held = Held()
        flood = [held.add(str(n), browser=browser) for n in range(slow_queue.MOST_WAITING + 1)]
        assert isinstance(flood[-1].exception(), QueueFull)
        other = held.add("other", network)
        assert isinstance(flood[-2].exception(), QueueFull)
        await held.release(*flood, other)
        return held.done

    done = asyncio.run(run())
    assert len(done) == slow_queue.MOST_WAITING and done[:2] == ["0", "other"]


def test_work_is_dropped_when_its_asker_has_gone():
    async def run():
        held = Held()
        left, stayed = held.add("left"), held.add("stayed")
        left.cancel()
        held.first.cancel()
        await held.release(stayed)
        return held

    held = asyncio.run(run())
    assert held.done == ["stayed"] and held.saw_abandonment


def test_a_long_wait_ends_in_a_refusal_but_started_work_is_finished(monkeypatch):
    monkeypatch.setattr(slow_queue, "LONGEST_WAIT_SECONDS", 0)

    async def run():
        held = Held()
        with pytest.raises(QueueFull):
            await held.add("late")
        return await held.release(held.first), held.done

    assert asyncio.run(run()) == ([None], [])


def test_work_that_raises_does_not_stop_the_queue():
    async def run():
        held = Held()
        return await held.release(held.queue.submit(lambda: 1 / 0, "", b""), held.add("next"))

    assert [type(each) for each in asyncio.run(run())] == [ZeroDivisionError, type(None)]


@pytest.mark.parametrize(
    ("patience", "order"), [(60, ["burst", "work"]), (0.01, ["work", "burst"])]
)
def test_work_gives_way_to_a_burst_but_not_for_ever(monkeypatch, patience, order):
    monkeypatch.setattr(slow_queue, "_LONGEST_GIVING_WAY_SECONDS", patience)
    done, has_worked = [], threading.Event()

    def work():
        done.append("work")
        has_worked.set()

    async def run():
        answer = SlowQueue("test").submit(work, "", b"")
        for _ in range(50):
            has_worked.wait(0.01)
            await asyncio.sleep(0)
        done.append("burst")
        await answer

    asyncio.run(run())
    assert done == order


SLOW_ROUTES = {
    "accounts": ["POST /signup", "PUT /login", "POST /account/password", "POST /account/email",
        "POST /account/confirm/*", "POST /account/reset/*/*", "POST /account/delete"],
    "study": ["GET /g/*/review", "GET /api/puzzles/missed", "HEAD /hall-of-fame/*", "GET /games",
        "GET /profile", "GET /players/*"],
    "hints": ["GET /api/games/*/hint"],
    "pictures": ["GET /g/*/qr.svg", "GET /j/*/qr.svg", "GET /j/*/host.svg", "GET /g/*/preview.png",
        "GET /hall-of-fame/*/preview.png"],
    "data": ["GET /account/data", "POST /account/bring", "GET /api/openapi.json",
        "GET /api/events/*/results.csv", "GET /admin/game/player/"],
}  # fmt: skip


@pytest.mark.parametrize("queue", SLOW_ROUTES)
def test_every_slow_route_exists(queue):
    for route in SLOW_ROUTES[queue]:
        method, path = route.replace("*", "7").split()
        assert resolve(path) and queue_for(method, path) == queue


def test_forms_open_without_waiting():
    quick = ("/", "/login", "/signup", "/g/7", "/hall-of-fame/ratings", "/api/games/7", "/nowhere")
    assert {queue_for("GET", path) for path in quick} == {None}


async def ask(handler, method, path, *later_events):
    events, sent = asyncio.Queue(), []
    for event in ({"type": "http.request"}, *later_events):
        events.put_nowait(event)

    async def send(message):
        sent.append(message)

    scope = {"type": "http", "method": method, "path": path, "query_string": b""}
    scope["headers"] = [(b"host", b"localhost")]
    await handler(scope, events.get, send)
    return sent


def turned_away(monkeypatch, method, path, places=1):
    async def run():
        handler = PooledHandler()
        held = Held(handler._queues[queue_for(method, path)])
        monkeypatch.setattr(slow_queue, "MOST_WAITING", places)
        ahead = held.add("ahead")
        sent = await ask(handler, method, path)
        await held.release(ahead)
        return sent

    start, body = asyncio.run(run())
    headers = {name.decode(): value.decode() for name, value in start["headers"]}
    assert (start["status"], headers["Retry-After"]) == (503, "3")
    return headers, body["body"].decode()


def test_a_program_is_told_when_to_try_again(monkeypatch):
    error = json.loads(turned_away(monkeypatch, "GET", "/api/games/7/hint")[1])["error"]
    assert (error["code"], error["retry_after"]) == ("unavailable", 3)


def test_a_flood_of_refusals_gets_bare_ones(monkeypatch):
    headers, _ = turned_away(monkeypatch, "GET", "/g/7/review", places=0)
    assert headers["Content-Type"] == "application/json"


def test_a_page_tries_again_by_itself(monkeypatch):
    headers, page = turned_away(monkeypatch, "GET", "/g/7/review")
    assert headers["Refresh"] == "3" and "try again by itself" in page


def test_a_form_is_not_replaced_by_an_empty_one(monkeypatch):
    headers, page = turned_away(monkeypatch, "POST", "/signup")
    assert "Refresh" not in headers and "nothing was changed" in page


def test_a_request_that_is_abandoned_never_runs_and_others_do_not_wait(monkeypatch):
    async def run():
        handler = PooledHandler()
        held = Held(handler._queues["study"])
        assert (await ask(handler, "GET", "/robots.txt"))[0]["status"] == 200
        monkeypatch.setattr(handler, "_run_view", lambda *_: held.done.append("review"))
        assert await ask(handler, "GET", "/g/7/review", {"type": "http.disconnect"}) == []
        await held.release(held.add("next", "", ""))
        await held.add("last")
        return held.done

    assert asyncio.run(run()) == ["next", "last"]


def test_a_class_signs_up_and_opens_a_review_all_at_once(server, visit):
    pupils = [visit() for _ in range(30)]
    game = pupils[0].create("local")["id"]
    pupils[0].post(f"/api/games/{game}/messages", {"type": "move", "ply": 0, "line": [0, 1]})
    pupils[0].post(f"/api/games/{game}/messages", {"type": "resign"})

    def arrive(number):
        pupil = sign_up(pupils[number], f"Pupil {number} of 8Q")
        return pupil.get(f"/g/{game}/review").status_code

    with ThreadPoolExecutor(len(pupils)) as threads:
        assert set(threads.map(arrive, range(len(pupils)))) == {200}


@pytest.mark.django_db
def test_a_download_stops_when_its_asker_has_gone(monkeypatch):
    player = Person().as_guest("Ada").player
    assert json.loads(data_file(player))["player"]["name"] == "Ada"
    monkeypatch.setattr("game.accounts.data_file.is_abandoned", lambda: True)
    with pytest.raises(Refusal):
        data_file(player)
