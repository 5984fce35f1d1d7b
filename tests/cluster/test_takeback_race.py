"""A takeback, a move and the flag, racing through two processes."""

import time
from functools import partial

from game.referee.clocks import LAG_ALLOWANCE_MS
from tests.play.racing import at_once
from tests.support.client import friend_game

OPENING = [[0, 1, 0], [2, 3, 1]]
CLOCK_MS = 5_000
LONG_BEFORE, LONG_AFTER = -CLOCK_MS, 3_000
OFFSETS_MS = (LONG_BEFORE, LONG_BEFORE, -120, -60, -30, -15, -5, 0, 10, LONG_AFTER)


def refusals(socket):
    """Those up to a ping's answer, which comes once the earlier messages are dealt with."""
    socket.send("ping")
    codes = []
    while (message := socket.receive())["type"] != "pong":
        codes += [message["code"]] if message["type"] == "error" else []
    return codes


def test_a_takeback_a_move_and_the_flag_leave_one_consistent_game(cluster, visit):
    def set_table():
        host = visit(cluster.one)
        first, second = friend_game(host, visit(cluster.two), clock={"seconds": CLOCK_MS // 1000})
        return host, first, host.open(first.state["id"], url=cluster.two.url), second

    def race(host, first, other_tab, second, offset_ms):
        """The host moves in one tab and grants the request in another, as their flag falls."""
        first.move(0, 1)
        second.move(2, 3)
        flag_falls_at = time.monotonic() + (CLOCK_MS + LAG_ALLOWANCE_MS) / 1000
        second.send("takeback")
        seen = first.until(lambda state: state["takeback"] or state["result"])["revision"]
        time.sleep(max(0, flag_falls_at + offset_ms / 1000 - time.monotonic()))
        at_once(
            partial(first.send, "move", ply=2, line=[4, 5], revision=seen),
            partial(other_tab.send, "takeback"),
        )
        refused = refusals(first), refusals(other_tab)
        # Ending it now keeps another flag from changing it while it is compared.
        second.send("resign")
        refusals(second)
        stored = host.state(first.state["id"])
        for socket in (first, other_tab, second):
            shown = socket.until(lambda state: state["revision"] == stored["revision"])
            assert {**shown, "your_seats": [0], "waited_ms": 0} == {**stored, "waited_ms": 0}
        [(times, asked)] = cluster.one.sql(
            "SELECT times, takebacks_asked FROM game_game WHERE id = %s", stored["id"]
        )
        assert len(times.split()) == len(stored["moves"])
        clocks = [seat["clock_ms"] for seat in stored["seats"]]
        if len(stored["moves"]) == 1:
            assert (refused, asked, clocks) == ((["stale_ply"], []), "1", [CLOCK_MS] * 2)
            return "taken back"
        if len(stored["moves"]) == 3:
            # The request had lapsed, so the host's press became a request of their own.
            assert (refused, asked, stored["moves"][:2]) == (([], []), "1 0", OPENING)
            return "moved"
        assert (refused, stored["moves"], clocks[0]) == ((["game_over"],) * 2, OPENING, 0)
        assert stored["result"] == {"loser": 0, "reason": "timeout", "dots": []}
        return "flag fell"

    outcomes = at_once(*[partial(race, *set_table(), offset_ms) for offset_ms in OFFSETS_MS])
    assert {*outcomes[:2]} <= {"taken back", "moved"}
    assert outcomes[-1] == "flag fell"
