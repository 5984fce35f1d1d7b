import json
import time
from functools import partial

from game.referee.clocks import LAG_ALLOWANCE_MS
from tests.play.racing import at_once
from tests.support.client import error_code, friend_game


def messages_until_pong(socket):
    """Everything that answers what the socket has sent so far."""
    socket.send("ping")
    messages = []
    while (message := json.loads(socket.connection.recv(20)))["type"] != "pong":
        messages.append(message)
    return messages


def error_codes(socket):
    return [each["code"] for each in messages_until_pong(socket) if each["type"] == "error"]


def test_of_many_who_join_at_once_exactly_one_sits(visit):
    host = visit()
    game_id = host.create("friend", seat=0)["id"]
    guests = [visit() for _ in range(6)]
    own, *answers = at_once(
        *[partial(each.post, f"/api/games/{game_id}/join") for each in (host, *guests)]
    )
    assert own.json()["your_seats"] == [0]
    assert [each.json()["your_seats"] for each in answers if each.ok] == [[1]]
    assert [error_code(each) for each in answers if not each.ok] == ["full"] * 5
    assert sorted(each.state(game_id)["your_seats"] for each in guests) == [[]] * 5 + [[1]]


def test_a_join_that_races_a_cancellation_leaves_the_game_called_off(visit):
    host, guest = visit(), visit()
    for _ in range(5):
        game_id = host.create("friend", seat=0)["id"]
        socket = host.open(game_id)
        _, joined = at_once(
            partial(socket.send, "abort"), partial(guest.post, f"/api/games/{game_id}/join")
        )
        state = socket.until(lambda state: state["status"] == "aborted")
        assert state["seats"][1]["kind"] == ("human" if joined.ok else "open")


def test_of_two_moves_for_one_ply_exactly_one_is_stored(visit):
    host, guest = visit(), visit()
    for _ in range(8):
        tab, _ = friend_game(host, guest)
        other_tab = host.open(tab.state["id"])
        at_once(
            partial(tab.send, "move", ply=0, line=[0, 1]),
            partial(other_tab.send, "move", ply=0, line=[2, 3]),
        )
        codes = error_codes(tab), error_codes(other_tab)
        stored = host.state(tab.state["id"])["moves"]
        assert (stored, codes) in [
            ([[0, 1, 0]], ([], ["stale_ply"])),
            ([[2, 3, 0]], (["stale_ply"], [])),
        ]


def test_a_move_resent_after_a_dropped_acknowledgement_is_stored_once(visit):
    host = visit()
    first, second = friend_game(host, visit())
    first.send("move", ply=0, line=[0, 1])
    second.move(2, 3)
    first.close()

    again = host.open(first.state["id"])
    revision = again.state["revision"]
    again.send("move", ply=0, line=[1, 0])
    state = again.expect("state")
    assert (state["moves"], state["revision"]) == ([[0, 1, 0], [2, 3, 1]], revision)


def test_a_move_made_while_the_other_socket_connects_reaches_it(visit):
    host, guest = visit(), visit()
    for delay in range(20):
        game_id = host.create("friend", seat=0)["id"]
        guest.join(game_id)
        first = host.open(game_id)

        def move(first=first, delay=delay):
            time.sleep(delay / 2000)
            first.move(0, 1)

        second, _ = at_once(partial(guest.dial, game_id), move)
        # Before the pong, so it is the broadcast that brought it and not the periodic mending.
        states = [each for each in messages_until_pong(second) if each["type"] == "state"]
        assert (states[-1]["moves"], states[-1]["your_seats"]) == ([[0, 1, 0]], [1])


def test_however_many_presses_race_there_is_one_rematch(visit, server):
    host, guest = visit(), visit()
    first, second = friend_game(host, guest)
    game_id = first.state["id"]
    tabs = [first, second, host.open(game_id), guest.open(game_id)]
    first.send("resign")
    first.until(lambda state: state["result"])
    at_once(*[partial(tab.send, "rematch") for tab in tabs * 2])
    assert len({tab.until(lambda state: state["next"])["next"] for tab in tabs}) == 1
    assert [error_codes(tab) for tab in tabs] == [[]] * 4
    assert server.sql("SELECT count(*) FROM game_game WHERE series = %s", game_id) == [(2,)]


def test_a_move_that_races_the_flag_gives_one_consistent_result(visit):
    host, guest = visit(), visit()

    def race(first, second, offset_ms):
        first.move(0, 1)
        second.move(2, 3)
        time.sleep((5000 + LAG_ALLOWANCE_MS + offset_ms) / 1000)
        first.send("move", ply=2, line=[4, 5])
        codes, stored = error_codes(first), host.state(first.state["id"])
        seen = second.until(lambda state: state["revision"] == stored["revision"])
        assert (seen["moves"], seen["result"]) == (stored["moves"], stored["result"])
        return codes, len(stored["moves"]), stored["result"]

    offsets = (-2500, -30, -10, -3, 0, 10, 6000)
    games = [friend_game(host, guest, clock={"seconds": 5, "increment": 0}) for _ in offsets]
    outcomes = at_once(
        *[partial(race, *game, offset) for game, offset in zip(games, offsets, strict=True)]
    )
    in_time, too_late = (
        ([], 3, None),
        (["game_over"], 2, {"loser": 0, "reason": "timeout", "dots": []}),
    )
    assert all(outcome in (in_time, too_late) for outcome in outcomes)
    assert (outcomes[0], outcomes[-1]) == (in_time, too_late)
