"""`/ws/live`, and the routes that answer the same states."""

import json

import pytest

from game.live.wire import MAX_MESSAGE_BYTES
from tests.support.client import error_code
from tests.support.in_process import SocketClosed
from tests.support.live import LiveSocket


def steady(state):
    return {name: value for name, value in state.items() if name != "waited_ms"}


def send(client, game, type, **fields):
    return client.post(f"/api/games/{game}/messages", {"type": type, **fields})


def ids(own):
    return [game["id"] for game in own["games"]]


def test_a_topic_answers_at_once_and_after_each_change(arrive):
    ada, bo = arrive(), arrive()
    game = ada.create("friend", seat=0)["id"]
    live = ada.follow(f"game:{game}")
    assert steady(live.topic(f"game:{game}")) == steady(ada.state(game))
    bo.join(game)
    assert live.topic(f"game:{game}")["status"] == "playing"
    assert send(ada, game, "move", ply=0, line=[0, 1]).json()["moves"] == [[0, 1, 0]]
    assert live.topic(f"game:{game}")["moves"] == [[0, 1, 0]]


def test_following_replaces_what_was_followed(arrive):
    ada = arrive()
    old, new = (ada.create("local")["id"] for _ in range(2))
    live = ada.follow(f"game:{old}")
    live.topic(f"game:{old}")
    live.send("follow", topics=[f"game:{new}"])
    live.topic(f"game:{new}")
    for game in (old, new):
        send(ada, game, "move", ply=0, line=[0, 1])
    assert live.expect("topic")["topic"] == f"game:{new}"


def test_own_games_come_with_those_that_wait_on_you_first(arrive):
    ada, bo = arrive(), arrive()
    waits_on_bo, waits_on_ada = (ada.create("friend", seat=seat)["id"] for seat in (1, 0))
    live = ada.follow("me")
    assert len(live.topic("me")["games"]) == 2
    bo.join(waits_on_bo), bo.join(waits_on_ada)
    live.topic("me", lambda own: ids(own) == [waits_on_ada, waits_on_bo])
    assert ids(bo.get("/api/games").json()) == [waits_on_bo, waits_on_ada]
    send(bo, waits_on_ada, "resign")
    live.topic("me", lambda own: ids(own) == [waits_on_bo])


def test_a_state_may_be_longer_than_a_client_may_send(visit):
    ada = visit()
    for _ in range(12):
        ada.create("local")
    assert len(json.dumps(LiveSocket(ada, "me").topic("me"))) > 2 * MAX_MESSAGE_BYTES


def test_a_visitor_who_is_no_player_has_no_id_and_no_games(arrive):
    visitor = arrive()
    nobody = {"id": None, "name": None, "account": False, "bot": False, "ratings": {}}
    assert visitor.get("/api/me").json() == {**nobody, "pupil": False}
    assert visitor.follow("me").topic("me") == visitor.get("/api/games").json() == {"games": []}
    name = visitor.post("/api/me").json()["name"]
    me = visitor.get("/api/me").json()
    assert me["name"] == name and me["id"] > 0


@pytest.mark.parametrize("name", ["game:NoSuchGame12", "game:\0", "me:1", "weather", "event:\0"])
def test_a_topic_that_cannot_be_had_is_named_and_spoils_no_other(arrive, name):
    live = arrive().follow(name, "me")
    error = live.expect("error")
    assert (error["topic"], error["code"]) == (name, "not_found")
    live.topic("me")
    assert live.refusal("follow", topics=["me"] * 101) == "bad_message"


def test_logging_out_ends_a_players_own_news(arrive):
    ada = arrive()
    ada.person.signed_up("Live Ada")
    live = ada.follow("me")
    live.topic("me")
    ada.person.post("/logout")
    with pytest.raises(SocketClosed, match="4401"):
        live.expect("pong")


def test_polling_gets_only_what_has_changed(arrive):
    ada = arrive()
    game = ada.create("local")["id"]
    topics = ["me", f"game:{game}", "hall-of-fame"]

    def poll(seen):
        messages = ada.post("/api/poll", {"topics": topics, "seen": seen}).json()["messages"]
        return {message["topic"]: message["revision"] for message in messages}

    seen = poll({})
    assert (list(seen), poll(seen)) == (topics, {})
    send(ada, game, "move", ply=0, line=[0, 1])
    assert list(poll(seen)) == topics[:2]


def test_messages_by_request_are_judged_as_on_the_socket_and_count_as_presence(arrive):
    ada, bo = arrive(), arrive()
    game = ada.create("friend", seat=0)["id"]
    bo.join(game)
    board = bo.open(game)
    board.expect("presence", lambda seen: not seen["seats"][0]["online"])
    send(ada, game, "pick", dot=3)
    assert board.expect("pick")["dot"] == 3
    board.expect("presence", lambda seen: seen["seats"][0]["online"])
    assert error_code(send(bo, game, "move", ply=0, line=[0, 1])) == "not_your_turn"
    assert error_code(send(arrive(), game, "resign")) == "not_seated"
    assert error_code(send(ada, game, "dance")) == "bad_message"


def test_topics_cross_processes_without_redis(start_server, visit):
    here = start_server()
    there = start_server(DATABASE_URL=here.environment.get("DATABASE_URL", ""))
    ada = visit(here)
    game = ada.create("local")["id"]
    code = ada.post("/api/events", {"kind": "class"}).json()["code"]
    topics = ("me", f"game:{game}", f"event:{code}", "hall-of-fame")
    sockets = {name: LiveSocket(ada, name, url=there.url) for name in topics}
    before = {name: socket.topic(name) for name, socket in sockets.items()}
    send(ada, game, "move", ply=0, line=[0, 1])
    ada.post(f"/api/events/{code}/control", {"do": "start"})
    ada.post("/api/hall-of-fame", {"game": ada.end_streak(1)["id"], "name": "Ada"})
    assert sockets[topics[1]].topic(topics[1])["moves"]
    assert sockets[topics[2]].topic(topics[2])["status"] == "running"
    assert sockets[topics[3]].topic(topics[3]) != before[topics[3]]
    sockets["me"].topic("me", lambda own: [len(each["moves"]) for each in own["games"]] == [1])
