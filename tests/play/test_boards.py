"""Playing the other small boards: where they are accepted, and how their games are told."""

from concurrent.futures import Future, ThreadPoolExecutor
from io import BytesIO
from random import Random

import pytest
from filelock import FileLock
from PIL import Image

from game.learn.queries.chances import chances_of
from game.play import exact, solutions
from game.play.picture import picture_of
from game.play.queries.games import load_match
from game.play.views.variants import describe
from game.sim.notation import read_game
from game.sim.opponents import random_candidates
from game.sim.solver import solver_for
from game.sim.variants import BOARDS, variant_named
from sixdots_site.http import THREADS
from tests.learn.support import ask, draw, refusal
from tests.lobby.test_programmers import new_bot
from tests.support.client import position_of
from tests.support.people import Person
from tests.support.services import wait_until

DRAWN = "AB AC BC CE CD BE DE BD AE AD"
"""On five dots: a ring against a star."""


def start(person, mode, variant, **options):
    response = person.api("games", mode=mode, variant=variant, **options)
    assert response.status_code == 200, response.content
    return response.json()


def played(game, text):
    for move in read_game(variant_named(game["variant"]), text).moves:
        match = draw(game["id"], move)
    return match


def between_friends(first, second, variant, **options):
    game = start(first, "friend", variant, seat=0, **options)
    assert second.api(f"games/{game['id']}/join").status_code == 200
    return game


def test_every_board_has_its_own_name_and_a_rule():
    described = [describe(variant) for variant in BOARDS.values()]
    assert len({str(each.name) for each in described}) == len(BOARDS) == 100
    star = describe(BOARDS["8-make-star-one-pen"])
    assert (star.name, star.picture) == ("Make a star, 8 dots, one pen", "AC0 AE0 AG0")
    assert star.rule.endswith("from one dot. You share one pen. Whoever completes it wins.")


@pytest.mark.django_db
def test_six_dots_and_a_triangle_to_avoid_is_the_classic_game():
    ada = Person()
    for mode in ("streak", "practice"):
        assert start(ada, mode, "6-avoid-triangle")["variant"] == "classic"


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("route", "body", "cause"),
    [
        ("games", {"mode": "streak", "variant": "7-avoid-triangle"}, "always classic"),
        ("games", {"mode": "friend", "variant": "7-avoid-triangle", "rated": True}, "not rated"),
        ("seeks", {"variant": "7-avoid-triangle"}, "Only these are paired"),
        ("games", {"mode": "local", "variant": "9-avoid-triangle"}, "4 to 8 dots"),
        ("games", {"mode": "local", "variant": "6-avoid-circle"}, "The shape is one of"),
        ("games", {"mode": "local", "variant": "7" * 100}, "at most 40"),
    ],
)
def test_a_board_is_refused_where_it_does_not_belong(route, body, cause):
    response = Person().api(route, **body)
    assert refusal(response) == "bad_request"
    assert cause in response.json()["error"]["message"]


@pytest.mark.django_db
def test_a_draw_is_stored_and_shown_as_one():
    ada, bo = Person().as_guest(), Person().as_guest()
    game = between_friends(ada, bo, "5-avoid-triangle", games=2)
    following = played(game, DRAWN).next_id
    drawn = ask(ada, f"games/{game['id']}")
    assert drawn["result"] == {"loser": None, "reason": "full", "dots": []}
    assert (drawn["status"], drawn["aborted"], drawn["draws"]) == ("finished", None, 1)

    played({**game, "id": following}, "AB DE BC CE AC")
    last = ask(ada, f"games/{following}")
    assert (last["score"], last["draws"], last["match"]["winner"]) == ([0, 1], 1, 1)
    for words in ("Match won 1½–½", "Drawn", "Avoid a triangle, 5 dots"):
        assert words in ada.text("/games")
    assert "1 won, 1 drawn, 0 lost" in ada.text("/profile")
    assert "0 won, 1 drawn, 1 lost" in bo.text("/profile")
    assert ada.get(f"/g/{game['id']}/preview.png").status_code == 200


@pytest.mark.django_db
def test_with_one_pen_whoever_completes_the_shape_takes_the_result():
    ada = Person()
    for goal, loser in (("avoid", 1), ("make", 0)):
        game = start(ada, "local", f"8-{goal}-square-one-pen")
        played(game, "AC BD AB BC EF CD")
        state = ask(ada, f"games/{game['id']}")
        assert state["result"] == {"loser": loser, "reason": "closed", "dots": [0, 1, 3, 2]}
        assert sorted(state["closed_lines"]) == [[0, 1], [0, 2], [1, 3], [2, 3]]


@pytest.mark.django_db
def test_a_house_bot_has_no_rating_on_another_board():
    ada = Person()
    bot = ask(ada, "bots")["bots"][0]["name"]
    game = start(ada, "friend", "5-make-path", opponent=bot)
    assert ask(ada, f"games/{game['id']}/ratings")["seats"] == [None, None]


def test_a_preview_marks_only_the_sides_of_the_shape():
    def marked(shape):
        position = read_game(variant_named(f"4-avoid-{shape}-one-pen"), "AB BC CD")
        image = Image.open(BytesIO(picture_of(position, (0,)))).convert("RGB")
        # Beside the middles of A–B, which is a side, and of A–D, which is not.
        return [image.getpixel((x, 192))[2] < 180 for x in (736, 464)]

    assert (marked("path"), marked("square")) == ([True, False], [False, False])


@pytest.mark.django_db
def test_while_a_board_is_worked_out_nothing_is_guessed_or_marked_as_help(monkeypatch):
    ada, variant, pending = Person(), variant_named("6-make-star"), Future()
    for module in (solutions, exact):
        monkeypatch.setattr(module, "work_out", lambda _: pending)
    ended = start(ada, "local", variant.id)
    played(ended, "AB CD AC DE AD")
    game = start(ada, "practice", variant.id, seat=0)
    routes = [f"games/{game['id']}/hint", f"games/{ended['id']}/chances"]
    routes.append(f"analysis?variant={variant.id}")
    for route in routes:
        response = ada.get(f"/api/{route}")
        assert (refusal(response), response["Retry-After"]) == ("working_out", "1")
    assert ask(ada, f"games/{game['id']}")["revision"] == game["revision"]
    assert chances_of(load_match(ended["id"]), seat=0) is None
    assert "Solving this board" in ada.get(f"/g/{ended['id']}/review").text

    pending.set_result(solver_for(variant).solution)
    assert [ada.get(f"/api/{route}").status_code for route in routes] == [200] * 3
    assert ada.get(f"/g/{ended['id']}/review").status_code == 200


@pytest.mark.django_db
def test_following_hints_holds_the_draw_against_perfect_play():
    ada = Person()
    game = start(ada, "practice", "5-avoid-triangle", level="hard", seat=0)
    while game["turn"] is not None:
        hint = ask(ada, f"games/{game['id']}/hint")
        assert (hint["outcome"], hint["wins"]) == ("draw", False)
        draw(game["id"], hint["line"])
        game = ask(ada, f"games/{game['id']}")
    assert game["result"]["reason"] == "full"


@pytest.mark.parametrize(
    ("variant", "seat"), [("6-make-square", 1), ("7-avoid-triangle-one-pen", 0)]
)
@pytest.mark.not_repeated
def test_hard_waits_for_its_table_and_then_wins(visit, variant, seat):
    player, rng = visit(), Random(1)
    game = player.create("practice", variant=variant, level="hard", seat=seat)
    socket = player.open(game["id"])
    socket.until(lambda state: len(state["moves"]) >= seat, seconds=120)
    socket.move(*rng.choice(random_candidates(position_of(socket.state))))
    socket.until(lambda state: len(state["moves"]) >= seat + 2, seconds=120)
    state = socket.play_out(lambda state: rng.choice(random_candidates(position_of(state))))
    assert state["result"]["loser"] == seat


@pytest.mark.not_repeated
def test_a_program_that_asks_first_gets_its_answer_and_a_page_is_told_to_wait(start_server, visit):
    server = start_server()
    player, name = visit(server), "6-make-path"
    routes = [f"boards/{name}", f"analysis?variant={name}"]

    def status(route, **headers):
        return player.http.get(f"{server.url}/api/{route}", headers=headers).status_code

    with ThreadPoolExecutor(3 * THREADS) as pool:
        # As if another process were solving it.
        with FileLock(server.data_dir / "solved" / f"{name}.lock"):
            game = player.create("practice", variant=name, seat=0)
            routes.append(f"games/{game['id']}/hint")
            waiting = pool.map(status, routes * THREADS)
            assert [status(route, Prefer="respond-async") for route in routes] == [202, 409, 409]
        assert set(waiting) == {200}


@pytest.mark.not_repeated
def test_on_eight_dots_a_hint_says_what_the_search_has_proved(visit):
    player = visit()

    def outcome(variant, moves):
        game = player.create("practice", variant=variant, seat=len(moves) % 2, moves=moves)

        def hint():
            return player.get(f"/api/games/{game['id']}/hint", headers={"Prefer": "respond-async"})

        return wait_until(lambda: (answer := hint()).ok and answer.json(), 300)["outcome"]

    assert outcome("8-avoid-triangle", []) == "loss"
    assert outcome("8-avoid-triangle", [[0, 1]]) == "win"


def test_a_bot_takes_a_challenge_on_another_board_only_if_it_says_that_it_can(visit):
    player, (name, bot) = visit(), new_bot(visit)
    for query, status, outcome in (("", 403, "aborted"), ("?any_board=true", 200, "playing")):
        game_id = player.create("friend", variant="7-make-star", opponent=name)["id"]
        assert bot.post(f"/api/games/{game_id}/join{query}", {}).status_code == status
        assert player.state(game_id)["status"] == outcome
