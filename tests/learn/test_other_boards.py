"""The review, chances and analysis on the other small boards."""

from random import Random

import pytest

from game.sim.notation import write_game
from game.sim.position import Position
from game.sim.review import positions_of, winner
from game.sim.variants import BOARDS
from tests.learn.games import review_of
from tests.learn.support import ask, refusal
from tests.play.test_boards import DRAWN, between_friends, played, start
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def random_game(variant, rng):
    position = Position.start(variant)
    while not position.is_over:
        position = position.play(*rng.choice(position.legal_moves()))
    return position


def said(step):
    return " ".join(step["sentences"])


@pytest.mark.parametrize("shape", ["triangle", "square", "path", "star", "four"])
def test_a_review_is_true_to_the_solver_for_each_goal_and_pen(shape):
    ada, bo, rng = Person(), Person(), Random(3)
    for variant in (each for each in BOARDS.values() if (each.dots, each.shape.id) == (5, shape)):
        end = random_game(variant, rng)
        game = between_friends(ada, bo, variant.id)
        played(game, write_game(end))
        steps = review_of(ada, game["id"])["steps"]
        winners = [winner(position) for position in positions_of(end)]
        assert [step["winner"] for step in steps] == winners
        assert [step["is_drawn"] for step in steps] == [each is None for each in winners]
        for before, step in zip(winners, steps[1:], strict=False):
            assert (step["mark"] == "threw") == (step["winner"] != before)
            assert ("would have won" in said(step)) == (before not in (None, step["winner"]))
            assert variant.goal == "avoid" or "safe" not in said(step)


def test_a_draw_that_was_let_slip_is_the_turning_point():
    ada, bo = Person(), Person()
    game = between_friends(ada, bo, "4-avoid-triangle")
    played(game, "AB CD AC AD BC")
    review = review_of(ada, game["id"])
    assert said(review["steps"][0]) == "With perfect play it is a draw."
    slip = review["steps"][review["start"]]
    assert (review["start"], slip["tag"], slip["better_draws"]) == (5, "Draw missed", True)
    assert said(slip).startswith("B–D would have kept the draw.")
    chances = ask(ada, f"games/{game['id']}/chances")
    assert chances["missed_draw"] == {"line": 5, "url": f"/g/{game['id']}/review#5"}
    assert ask(bo, f"games/{game['id']}/chances")["missed_draw"] is None


def test_each_row_of_an_analysis_has_its_outcome():
    def rows(variant, moves):
        answer = ask(Person(), "analysis", variant=variant, moves=moves)
        return {tuple(row["line"]): row for row in answer["lines"]}

    last_two = rows("4-avoid-triangle", "AB CD AC AD")
    assert [row["outcome"] for row in last_two.values()] == ["loss", "draw"]
    assert rows("5-make-triangle-one-pen", "AB AC")[1, 2] == {
        **{"line": [1, 2], "outcome": "win", "wins": True},
        **{"ends_in": 1, "poison_for": [0]},
    }
    full = ask(Person(), "analysis", moves=f"5-avoid-triangle: {DRAWN}")
    assert (full["lines"], full["turn"], full["loser"]) == ([], None, None)


@pytest.mark.parametrize("goal", ["avoid", "make"])
def test_a_board_that_is_not_solved_gets_no_verdict(goal):
    ada, variant = Person(), f"8-{goal}-square"
    assert refusal(ada.get("/api/analysis", {"variant": variant})) == "not_solved"
    assert ask(ada, "position", variant=variant, moves="GH")["turn"] == 1
    game = start(ada, "local", variant)
    played(game, "AB EF BC FG CD GH AD")
    assert refusal(ada.get(f"/api/games/{game['id']}/chances")) == "not_allowed"
    assert "Not solved" in ada.get(f"/g/{game['id']}/review").text
    steps = review_of(ada, game["id"])["steps"]
    assert not any(step["winner"] is not None or step["is_drawn"] for step in steps)


@pytest.mark.parametrize("variant", ["5-make-triangle", "5-avoid-star-one-pen"])
def test_a_live_game_is_guarded_from_its_first_line_under_any_names(variant):
    ada, bo = Person(), Person()
    earlier = start(bo, "local", variant)
    played(earlier, "DE CD")
    bo.api(f"games/{earlier['id']}/messages", type="resign")
    played(between_friends(ada, bo, variant), "AB")
    for moves in ("AB", "CE", "CE AC"):
        response = bo.get("/api/analysis", {"moves": f"{variant}: {moves}"})
        assert refusal(response) == "fair_play"
    assert refusal(bo.api("games", mode="practice", variant=variant, moves=[[2, 3]])) == "fair_play"
    assert refusal(bo.get(f"/api/games/{earlier['id']}/chances")) == "fair_play"
    for step in review_of(bo, earlier["id"])["steps"][1:]:
        assert step["guarded_by"] and not (step["better"] or step["is_drawn"])
    assert ask(Person(), "analysis", variant=variant, moves="AB")["lines"]


def test_a_board_that_is_the_live_game_in_disguise_is_guarded_too():
    ada = Person()
    played(between_friends(ada, Person(), "5-make-square-one-pen"), "AB CD")
    twin = {"variant": "5-avoid-path-one-pen", "moves": "AB CD"}
    assert refusal(ada.get("/api/analysis", twin)) == "fair_play"
    assert ask(ada, "analysis", variant="5-avoid-path", moves="AB CD")["lines"]
