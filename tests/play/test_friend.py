import signal
import time

from tests.support.client import error_code, friend_game
from tests.support.services import wait_until

HOUR_MS = 3_600_000


def online(*expected):
    return lambda presence: tuple(seat["online"] for seat in presence["seats"]) == expected


def begun(host, guest, **options):
    first, second = friend_game(host, guest, **options)
    first.move(0, 1)
    second.move(2, 3)
    return first, second


def backdate_departures(server, game_id, departures, by_ms):
    left = "FROM game_attendance WHERE room = %s AND sockets = 0"
    wait_until(lambda: server.sql(f"SELECT count(*) {left}", game_id) == [(departures,)])
    server.sql(
        "UPDATE game_attendance SET changed_at = changed_at - %s WHERE room = %s", by_ms, game_id
    )


def stored_ending(server, game_id):
    """Read behind the server's back, because asking it would settle the game."""
    ending = "SELECT status, reason, loser FROM game_game WHERE id = %s AND finished_at IS NOT NULL"
    return wait_until(lambda: server.sql(ending, game_id))[0]


def test_a_watching_socket_gains_the_seat_that_its_player_takes(visit):
    host, guest = visit(), visit()
    guest.create("local")
    game_id = host.create("friend", seat=1)["id"]
    socket = guest.open(game_id)
    assert socket.state["your_seats"] == []
    socket.expect("presence", lambda presence: presence["watching"] == 1)
    guest.join(game_id)
    assert socket.move(0, 1)["your_seats"] == [0]
    host_socket = host.open(game_id)
    assert host_socket.expect("presence", online(True, True))["watching"] == 0


def test_picks_and_phrases_reach_the_room(visit):
    first, second = friend_game(visit(), visit())
    first.send("pick", dot=2)
    assert second.expect("pick") == {"type": "pick", "seat": 0, "dot": 2}
    latecomer = visit().open(first.state["id"])
    assert latecomer.expect("pick")["dot"] == 2
    second.send("say", phrase="good_luck")
    assert latecomer.expect("say") == {"type": "say", "seat": 1, "phrase": "good_luck"}
    first.close()
    assert second.expect("pick")["dot"] is None


def test_a_player_is_online_until_their_last_tab_closes(visit):
    guest = visit()
    first, second = friend_game(visit(), guest)
    other_tab = guest.open(first.state["id"])
    second.close()
    watchers = [visit().open(first.state["id"]) for _ in range(2)]
    assert online(True, True)(first.expect("presence", lambda presence: presence["watching"] == 2))
    other_tab.close()
    assert 0 < first.expect("presence", online(True, False))["seats"][1]["claim_in_ms"] <= 60_000
    watchers[0].close()
    first.expect("presence", lambda presence: presence["watching"] == 1)


def test_the_win_can_be_claimed_once_the_opponent_has_been_gone_a_minute(visit, server):
    first, second = begun(visit(), visit())
    second.close()
    assert first.refusal("claim") == "not_allowed"
    backdate_departures(server, first.state["id"], 1, 60_000)
    first.send("claim")
    result = first.until(lambda state: state["result"])["result"]
    assert result == {"loser": 1, "reason": "abandoned", "dots": []}


def test_coming_back_ends_an_absence(visit, server):
    guest = visit()
    first, second = begun(visit(), guest)
    second.close()
    backdate_departures(server, first.state["id"], 1, 60_000)
    guest.open(first.state["id"]).expect("presence", online(True, True))
    assert first.refusal("claim") == "not_allowed"


def test_a_game_that_everyone_left_ends_by_itself(visit, server):
    first, second = begun(visit(), visit())
    game_id = first.state["id"]
    second.close()
    backdate_departures(server, game_id, 1, 1_000)
    first.close()
    backdate_departures(server, game_id, 2, HOUR_MS)
    server.sql("UPDATE game_game SET due_at = due_at - %s WHERE id = %s", HOUR_MS, game_id)
    assert stored_ending(server, game_id) == ("finished", "abandoned", 1)


def test_a_flag_falls_with_nobody_connected(visit, server):
    sockets = begun(visit(), visit(), clock={"seconds": 5, "increment": 0})
    for socket in sockets:
        socket.close()
    assert stored_ending(server, sockets[0].state["id"]) == ("finished", "timeout", 0)


def test_an_invitation_outlives_its_tab_but_not_a_day(visit, server):
    host, guest = visit(), visit()
    fresh, stale = (host.create("friend")["id"] for _ in range(2))
    host.open(fresh).close()
    age = "UPDATE game_game SET waiting_since = waiting_since - %s WHERE id = %s"
    server.sql(age, 23 * HOUR_MS, fresh)
    server.sql(age, 24 * HOUR_MS, stale)
    assert guest.join(fresh)["status"] == "playing"
    assert error_code(guest.post(f"/api/games/{stale}/join")) == "game_over"
    assert guest.state(stale)["aborted"] == "expired"


def test_a_rematch_swaps_the_starter_and_keeps_the_score_and_the_clock(visit):
    host, guest = visit(), visit()
    first, second = begun(host, guest, clock={"seconds": 60, "increment": 2})
    watcher = visit().open(first.state["id"])
    second.send("resign")
    second.send("rematch")
    assert first.until(lambda state: state["rematch"] == [1])["next"] is None
    first.send("rematch")
    rematch = host.state(watcher.until(lambda state: state["next"])["next"])
    assert (rematch["your_seats"], rematch["score"], rematch["status"]) == ([1], [0, 1], "playing")
    assert [seat["clock_ms"] for seat in rematch["seats"]] == [60_000, 60_000]


def test_a_hosts_time_away_sending_the_link_is_not_held_against_them(visit, server):
    host, guest = visit(), visit()
    game_id = host.create("friend", seat=0)["id"]
    host.open(game_id).close()
    backdate_departures(server, game_id, 1, 300_000)
    guest.join(game_id)
    assert guest.open(game_id).refusal("claim") == "not_allowed"


def test_someone_who_joins_and_never_connects_is_shown_as_away(visit):
    host = visit()
    socket = host.open(host.create("friend", seat=0)["id"])
    socket.expect("presence", online(True, False))
    visit().join(socket.state["id"])
    assert socket.expect("presence")["seats"][1]["claim_in_ms"] > 0


def test_open_sockets_get_their_clocks_again_after_a_pause_of_the_service(visit, start_server):
    server = start_server()
    first, _ = begun(visit(server), visit(server), clock={"seconds": 60})
    first.until(lambda state: state["clock"]["running"])
    server.process.send_signal(signal.SIGSTOP)
    time.sleep(3)
    server.process.send_signal(signal.SIGCONT)
    assert first.expect("state")["seats"][0]["clock_ms"] > 58_000
