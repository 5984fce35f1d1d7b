import pytest

from game.sim.variants import VARIANTS
from tests.play.racing import at_once
from tests.sim.referee import closes_shape
from tests.support.client import position_of, worst_move

each_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def assert_lost_on_the_board(variant, state):
    *earlier, last = state["moves"]
    assert closes_shape(variant, earlier, last)
    assert state["result"]["loser"] == variant.seat_at(len(earlier))
    assert tuple(state["result"]["dots"]) == position_of(state).closed


@each_variant
def test_friends_play_it_with_clocks_a_spectator_and_a_rematch(visit, variant):
    host, *guests = (visit() for _ in range(variant.seats))
    game_id = host.create("friend", variant=variant.id, seat=0, clock={"seconds": 600})["id"]
    for guest in guests:
        guest.join(game_id)
    sockets, watcher = [each.open(game_id) for each in (host, *guests)], visit().open(game_id)
    at_once(*[lambda socket=socket: socket.play_out(worst_move) for socket in sockets])
    assert_lost_on_the_board(variant, watcher.until(lambda state: state["result"]))
    for socket in sockets:
        socket.send("rematch")
    rematch = guests[0].state(watcher.until(lambda state: state["next"])["next"])
    assert (rematch["variant"], rematch["your_seats"]) == (variant.id, [0])


@each_variant
@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_the_ai_opens_and_plays_it_at_each_level(visit, variant, level):
    player = visit()
    state = player.create("practice", variant=variant.id, level=level, seat=1)
    assert_lost_on_the_board(variant, player.open(state["id"]).play_out(worst_move))


def test_three_seats_take_any_mix_of_people_and_ai(visit):
    host, guest = visit(), visit()
    game_id = host.create("friend", variant="three-players", seat=0)["id"]
    first = host.open(game_id)
    assert first.refusal("move", ply=0, line=[0, 1]) == "not_your_turn"
    first.send("seat_ai", seat=1)
    first.expect("state")
    assert [seat["kind"] for seat in guest.join(game_id)["seats"]] == ["human", "ai", "human"]
    first.move(0, 1)
    assert len(guest.open(game_id).until(lambda state: state["turn"] == 2)["moves"]) == 2


def test_shared_colours_needs_a_colour_and_keeps_poison_for_each(visit):
    player = visit()
    socket = player.open(player.create("local", variant="shared-colours")["id"])
    assert socket.refusal("move", ply=0, line=[0, 1]) == "bad_message"
    socket.move(0, 1, 2)
    assert socket.move(1, 2, 2)["poison"] == [[], [], [[0, 2]]]


def test_undo_on_a_large_board_takes_back_the_reply_and_play_goes_on(visit):
    player = visit()
    socket = player.open(player.create("practice", variant="big", level="hard", seat=0)["id"])
    socket.move(0, 1)
    socket.until(lambda state: state["turn"] == 0)
    socket.send("undo", ply=2)
    assert socket.expect("state")["moves"] == []
    socket.move(2, 3)
    state = socket.until(lambda state: state["turn"] == 0)
    assert (state["moves"][0], len(state["moves"])) == ([2, 3, 0], 2)
