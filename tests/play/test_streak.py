from functools import partial

from tests.play.racing import at_once
from tests.support.client import best_move, worst_move


def test_the_acknowledgement_holds_the_reply(visit):
    player = visit()
    state = player.open(player.create("streak")["id"]).move(1, 0)
    assert state["moves"][0] == [0, 1, 0]
    assert (len(state["moves"]), state["turn"], state["streak"]) == (2, 0, 0)


def test_a_win_raises_the_streak_and_starts_the_next_game(visit):
    player = visit()
    while (won := player.finish_streak_game(best_move))["result"]["loser"] == 0:
        pass
    following = player.create("streak")
    assert (won["streak"], won["next"]) == (1, following["id"])
    assert (following["streak"], following["moves"], following["care"]) == (1, [], 0.19)


def test_a_loss_ends_the_streak(visit):
    player = visit()
    player.build_streak(2)
    while (lost := player.finish_streak_game(worst_move))["result"]["loser"] == 1:
        pass
    assert (lost["result"]["reason"], len(lost["result"]["dots"]), lost["next"]) == (
        "closed",
        3,
        None,
    )
    assert lost["streak"] >= 2
    assert player.create("streak")["streak"] == 0


def test_there_is_no_way_out_but_to_lose(visit):
    player = visit()
    socket = player.open(player.build_streak(1)["id"])
    for command in ("abort", "claim", "rematch"):
        assert socket.refusal(command) == "not_allowed"
    player.create("practice")
    assert player.create("streak")["id"] == socket.state["id"]
    socket.send("resign")
    assert socket.expect("state")["result"] == {"loser": 0, "reason": "resigned", "dots": []}


def test_a_restart_returns_to_the_same_position(visit, start_server):
    server = start_server()
    player = visit(server)
    state = player.open(player.build_streak(1)["id"]).move(0, 1)
    server.stop()
    server.start()
    assert player.create("streak") | {"waited_ms": 0} == state | {"waited_ms": 0}


def test_tabs_that_ask_at_once_get_one_game(visit):
    player = visit()
    player.create("local")
    games = at_once(*[partial(player.create, "streak")] * 6)
    assert len({game["id"] for game in games}) == 1


def test_the_same_opening_meets_different_replies(visit):
    players = [visit() for _ in range(12)]
    replies = [each.open(each.create("streak")["id"]).move(0, 1)["moves"][1] for each in players]
    assert len({tuple(reply) for reply in replies}) > 2
