from random import Random

import pytest

from game.sim.notation import write_game
from game.sim.opponents import random_candidates
from game.sim.position import Position
from game.sim.puzzles import run_puzzle
from game.sim.variants import TWO_LINES, VARIANTS
from tests.learn.games import SWINGS, moves_of, play_alone, play_friends, resign, review_of
from tests.support.client import error_code, position_of

LIVE = "AB BF BD DF AF EF"


def analysis(client, moves, variant="classic"):
    return client.get("/api/analysis", params={"variant": variant, "moves": moves})


def assert_guarded(response, game_id):
    assert (response.status_code, error_code(response)) == (403, "fair_play")
    assert response.json()["error"]["url"] == f"/g/{game_id}"
    assert set(response.json()) == {"error"}


def test_both_players_are_refused_the_position_and_the_next_until_the_game_ends(visit):
    host, guest = visit(), visit()
    socket = play_friends(host, guest, moves_of(LIVE))
    renamed = LIVE.translate(str.maketrans("ABCDEF", "CFAEBD"))
    reordered = "AF EF AB DF BD BF"
    position = position_of(socket.state)
    following = [write_game(position.play(*move)) for move in position.safe_moves()]
    for player in (host, guest):
        for moves in (LIVE, renamed, reordered, *following):
            assert_guarded(analysis(player, moves), socket.state["id"])
    for moves in ("", LIVE[:-3], f"{LIVE} AE BC", "AB CD AC DE AE BF"):
        assert analysis(host, moves).status_code == 200
    assert analysis(visit(), LIVE).status_code == 200
    assert host.get("/api/position", params={"moves": LIVE}).json()["safe"] == [8, 7]
    resign(socket)
    assert analysis(host, LIVE).status_code == analysis(guest, LIVE).status_code == 200


def test_a_streak_is_guarded_from_its_fourth_line(visit):
    player = visit()
    socket = player.open(player.create("streak")["id"])
    position = position_of(socket.move(0, 1))
    assert analysis(player, write_game(position)).status_code == 200
    position = position_of(socket.move(*position.safe_moves()[0]))
    assert position.ply == 4
    assert_guarded(analysis(player, write_game(position)), socket.state["id"])


def test_three_lines_and_games_without_stakes_are_not_guarded(visit):
    player = visit()
    play_friends(player, visit(), moves_of("AB BF BD"))
    play_alone(player, moves_of(LIVE))
    player.create("practice", seat=0, moves=moves_of(LIVE))
    for moves in ("AB BF BD", "AB BF BD DF", LIVE):
        assert analysis(player, moves).status_code == 200


def test_two_lines_is_guarded_for_a_whole_turn(visit):
    player = visit()
    socket = play_friends(player, visit(), moves_of("AB CD AC EF", TWO_LINES), "two-lines")
    for moves in ("AB CD AC EF", "AB CD AC EF BE", "AB CD AC EF BE DF"):
        assert_guarded(analysis(player, moves, "two-lines"), socket.state["id"])
    assert analysis(player, "AB CD AC EF BE DF AD", "two-lines").status_code == 200


def test_practice_gives_no_hint_and_no_start(visit):
    player = visit()
    practice = player.create("practice", seat=0, moves=moves_of(LIVE))
    hint = f"/api/games/{practice['id']}/hint"
    assert player.get(hint).status_code == 200
    game_id = play_friends(player, visit(), moves_of(LIVE)).state["id"]
    assert_guarded(player.get(hint), game_id)
    body = {"mode": "practice", "seat": 1, "moves": moves_of(LIVE)}
    assert_guarded(player.post("/api/games", body), game_id)


@pytest.mark.parametrize("variant", ["shared-colours", "big"])
def test_a_large_board_is_recognised_with_its_dots_and_shared_colours_renamed(visit, variant):
    player, rng, rules = visit(), Random(3), VARIANTS[variant]
    positions = [Position.start(rules)]
    for _ in range(14):
        positions.append(positions[-1].play(*rng.choice(random_candidates(positions[-1]))))
    game_id = play_friends(player, visit(), positions[12].moves, variant).state["id"]
    dot = rng.sample(range(rules.dots), rules.dots)
    shade = [1, 2, 0] if rules.shares_colours else [0, 1]

    def practise(ply):
        moves = [(dot[a], dot[b], shade[colour]) for a, b, colour in positions[ply].moves]
        body = {"mode": "practice", "variant": variant, "seat": ply % 2, "moves": moves}
        return player.post("/api/games", body)

    assert_guarded(practise(12), game_id)
    assert_guarded(practise(13), game_id)
    assert practise(14).status_code == 200


def test_a_review_withholds_every_verdict_that_touches_a_guarded_position(visit):
    player = visit()
    copy = play_alone(player, moves_of(SWINGS)).state["id"]
    live = play_friends(player, visit(), moves_of(LIVE))
    steps = review_of(player, copy)["steps"]
    withheld = [ply for ply, step in enumerate(steps) if step["guarded_by"]]
    assert withheld == [6, 7, 8]
    for step in steps[6:9]:
        assert (step["winner"], step["mark"], step["tag"], step["better"]) == (None, "", "", [])
        assert (step["guarded_by"], step["retry_level"]) == (f"/g/{live.state['id']}", "medium")
        assert len(step["sentences"]) == 1
    assert review_of(visit(), copy)["steps"][6]["mark"] == "threw"
    resign(live)
    assert review_of(player, copy)["steps"][6]["mark"] == "threw"


def test_puzzles_are_neither_set_nor_answered_nor_refuted_through_a_live_game(visit):
    player, position = visit(), run_puzzle("hard", 20).position
    game_id = play_friends(player, visit(), position.moves).state["id"]
    assert_guarded(player.get("/api/puzzles/run?grade=hard&number=20"), game_id)
    assert_guarded(player.get("/api/puzzles/run?grade=hard&number=53"), game_id)
    tried = position.play(*position.safe_moves()[0])
    answered = tried.play(*tried.safe_moves()[0])
    for each in (position, tried, answered):
        response = player.get("/api/puzzles/reply", params={"moves": write_game(each)})
        assert_guarded(response, game_id)
    assert player.get("/api/puzzles/run?grade=easy&number=1").status_code == 200
