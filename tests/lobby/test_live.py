"""The lobby on a real server."""

import uuid
from concurrent.futures import ThreadPoolExecutor

from tests.support.client import friend_game, sign_up
from tests.support.live import LiveSocket


def test_a_challenge_arrives_and_leaves_live(visit):
    name = f"Bo {uuid.uuid4().int % 10**9}"
    ada, bo = sign_up(visit(), f"A{name}"), sign_up(visit(), name)
    news = LiveSocket(bo, "me")
    assert news.topic("me") == {"games": []}
    with ThreadPoolExecutor(4) as pool:
        [game] = set(pool.map(lambda _: ada.create("friend", opponent=name)["id"], range(4)))
    watching = ada.open(game)
    assert news.topic("me")["games"][0]["challenges_you"]
    invited = bo.open(game)
    assert invited.state["challenges_you"] and not watching.state["challenges_you"]
    invited.send("decline")
    watching.until(lambda state: state["aborted"] == "declined")
    assert news.topic("me") == {"games": []}


def test_no_phrase_passes_a_block_by_socket_or_by_request(visit):
    ada, bo = visit(), visit()
    adas, bos = friend_game(ada, bo)
    game = adas.state["id"]
    watcher = visit().open(game)
    bo.post("/api/blocks", {"game": game, "seat": 0})
    adas.send("say", phrase="oops")
    assert adas.expect("say") == watcher.expect("say")
    ada.post(f"/api/games/{game}/messages", {"type": "say", "phrase": "hello"})
    assert adas.expect("say")["phrase"] == "hello"
    bos.send("say", phrase="thanks")
    assert bos.expect("say")["phrase"] == "thanks"


def test_a_crowd_that_presses_twice_is_paired_once(visit):
    crowd = [visit() for _ in range(8)]
    for each in crowd:
        each.post("/api/me")
    news = [LiveSocket(each, "me") for each in crowd]
    lobby = LiveSocket(crowd[0], "lobby")
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda each: each.post("/api/seeks", {"variant": "two-lines"}), crowd * 3))
    games = [
        socket.topic("me", lambda state: state["games"] and "seek" not in state)["games"]
        for socket in news
    ]
    ids = {game["id"] for [game] in games}
    assert len(ids) == 4
    lobby.topic("lobby", lambda state: ids <= set(state["games"]) and not state["seeks"])
