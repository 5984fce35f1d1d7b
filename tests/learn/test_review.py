from collections import Counter
from random import Random

import pytest

from game.sim.allowed import room
from game.sim.classes import representatives
from game.sim.opponents import random_candidates
from game.sim.position import Position
from game.sim.review import AgainstRules, CouldWait, LessRoom, Miscount, judge, positions_of, winner
from game.sim.solver import solver_for
from game.sim.three_rules import rule_lines
from game.sim.variants import CLASSIC, TWO_LINES, VARIANTS
from tests.learn.games import SWINGS, moves_of, play_alone, play_friends, resign, review_of
from tests.support.client import best_move, position_of


def counts_after(position, line):
    after = position.play(*line)
    return after.safe(position.turn).bit_count(), after.safe(1 - position.turn).bit_count()


def assert_backed_up(reason, position, played, winning):
    safe = [move[:2] for move in position.safe_moves()]
    leads = {line: own - theirs for line in safe for own, theirs in [counts_after(position, line)]}
    counted = {line for line in safe if leads[line] == max(leads.values())}
    assert isinstance(reason, Miscount) == (counted <= winning)
    if isinstance(reason, Miscount):
        assert reason.left == counts_after(position, played)
        assert reason.better_left == counts_after(position, reason.better)
        assert reason.better in counted
        assert leads[reason.better] > leads[played]
    if isinstance(reason, CouldWait):
        theirs = position.variant.lines_in(position.safe(1 - position.turn))
        assert played not in theirs
        assert set() < set(reason.contested) == set(safe) & set(theirs) <= winning
    if isinstance(reason, LessRoom):
        for line, left in ((played, reason.left), (reason.better, reason.better_left)):
            after = position.play(*line)
            assert left == (room(after, position.turn), room(after, 1 - position.turn))
        assert reason.better in winning
        assert reason.better_left[0] - reason.better_left[1] > reason.left[0] - reason.left[1]
    if isinstance(reason, AgainstRules):
        assert set() < set(reason.lines) == set(rule_lines(position)) <= winning


@pytest.mark.parametrize("variant", [CLASSIC, TWO_LINES], ids=lambda variant: variant.id)
def test_every_verdict_on_every_line_agrees_with_the_solver(variant):
    solver, reasons = solver_for(variant), Counter()
    for position in representatives(solver.variant):
        verdicts = solver.analyse(position)
        winning = {line for line, verdict in verdicts.items() if verdict.wins}
        longest = max(verdict.ends_in for verdict in verdicts.values())
        for move in position.legal_moves():
            judgement, verdict = judge(position, move), verdicts[move[:2]]
            assert (winner(position.play(*move)) == position.turn) == verdict.wins
            if winning:
                assert judgement.effect == ("kept" if verdict.wins else "threw")
                assert set(judgement.best) == winning
            else:
                assert judgement.effect == ("hastened", "resisted")[verdict.ends_in == longest]
                assert {verdicts[line].ends_in for line in judgement.best} == {longest}
            if judgement.effect == "threw" and verdict.ends_in > 1:
                assert_backed_up(judgement.reason, position, move[:2], winning)
                reasons[type(judgement.reason)] += 1
            else:
                assert judgement.reason is None
    assert reasons[Miscount] and reasons[LessRoom] and reasons[type(None)]
    assert bool(reasons[AgainstRules]) == (variant is CLASSIC)
    assert reasons[CouldWait] or variant is TWO_LINES


def test_each_reader_is_told_the_game_from_their_side(visit):
    first, second = visit(), visit()
    game_id = play_friends(first, second, moves_of(SWINGS)).state["id"]
    own, other, watched = (review_of(reader, game_id) for reader in (first, second, visit()))
    assert [each["pens"] for each in (own, other, watched)] == [[0, 1], [1, 0], [0, 1]]
    assert [each["start"] for each in (own, other, watched)] == [9, 6, 9]
    assert [step["winner"] for step in own["steps"]] == [1] * 6 + [0] * 3 + [1] * 7
    marks = {ply: step["mark"] for ply, step in enumerate(own["steps"]) if step["mark"]}
    assert marks == {6: "threw", 7: "took", 9: "threw", 10: "took"}
    assert own["steps"][9]["better"] == [[2, 3], [2, 4]]
    assert own["steps"][9]["sentences"] == [
        "C–D or C–E would have won.",
        "Press “Show me” to see why.",
    ]
    assert other["steps"][9]["sentences"][1:] == [
        "Safe lines after C–F: you 4, Blue 3. After C–D: you 3, Blue 4.",
        "Now you have a chance to win.",
    ]
    assert watched["steps"][9]["title"] == "Orange drew C–F"
    retries = [
        [each["steps"][9][f"retry_{part}"] for part in ("ply", "seat", "level")]
        for each in (own, other, watched)
    ]
    assert retries == [[8, 0, "hard"], [9, 1, "hard"], [8, 0, "hard"]]


def test_a_preset_line_is_blamed_on_nobody(visit):
    player, preset = visit(), moves_of(SWINGS)[:9]
    game = player.create("practice", level="hard", seat=0, moves=[move[:2] for move in preset])
    state = player.open(game["id"]).play_out(best_move)
    review = review_of(player, state["id"])
    steps = review["steps"]
    assert [step["winner"] for step in steps[5:10]] == [1, 0, 0, 0, 1]
    assert not any(step["mark"] or step["better"] for step in steps[:11])
    assert all(step["title"].endswith("was given") for step in steps[1:10])
    assert steps[10]["title"].startswith("Blue drew")
    assert steps[-1]["sentences"][-1] == "You never had a chance to win."
    assert review["start"] == len(state["moves"])


def test_a_needless_triangle_is_blamed_on_the_line_that_closed_it(visit):
    player = visit()
    game_id = play_friends(player, visit(), moves_of("AB DF AC CD BC")).state["id"]
    assert review_of(player, game_id)["steps"][-1]["sentences"] == [
        "B–F would have won.",
        "B–C closed A–B–C, with 10 safe lines still free.",
    ]


def test_a_line_is_marked_exactly_when_it_gave_the_win_away(visit):
    player, rng, marks = visit(), Random(1), Counter()
    for _ in range(12):
        socket = player.open(player.create("practice", level="easy", seat=0)["id"])
        state = socket.play_out(lambda state: rng.choice(random_candidates(position_of(state))))
        steps = review_of(player, state["id"])["steps"]
        for before, (a, b, seat), step in zip(
            positions_of(position_of(state)), state["moves"], steps[1:], strict=False
        ):
            verdicts = solver_for(CLASSIC).analyse(before)
            best, played = max(verdicts.values(), key=lambda each: each.merit), verdicts[a, b]
            assert (step["tag"] == "Chance given") == (seat == 1 and best.wins and not played.wins)
            assert (step["mark"] == "threw") == (seat == 0 and best.wins and not played.wins)
            marks[step["mark"]] += 1
            is_shown = bool(step["pictures"]) != bool(step["refutation"])
            assert is_shown == (step["mark"] in ("threw", "loose"))
            if step["refutation"]:
                end = Position.replay(
                    CLASSIC, [*before.moves, (a, b), *step["refutation"]["moves"]]
                )
                assert (end.loser, list(end.closed)) == (seat, step["refutation"]["closed"])
    assert marks["loose"] and marks["threw"]


@pytest.mark.parametrize("variant", ["two-lines", "three-players", "shared-colours", "big"])
def test_every_variant_has_a_review_from_which_play_can_go_on(visit, variant):
    player, rng = visit(), Random(2)
    socket = player.open(player.create("local", variant=variant)["id"])
    state = socket.play_out(lambda state: rng.choice(random_candidates(position_of(state))))
    steps = review_of(player, state["id"])["steps"]
    position = Position.start(VARIANTS[variant])
    for move, step in zip(state["moves"], steps[1:], strict=True):
        position = position.play(*move)
        assert step["safe"] == [
            position.free.bit_count() - poison.bit_count() for poison in position.poison
        ]
        assert (step["winner"] is not None) == position.variant.has_exact_analysis
    assert "No safe line was left" in steps[-1]["sentences"][0]
    assert steps[-1]["retry_seat"] == state["result"]["loser"]
    positions = positions_of(position)
    choices = [each.ply for each in positions if each.turn == position.loser and each.safe_moves()]
    assert steps[-1]["retry_ply"] == choices[-1]
    assert all(positions[step["retry_ply"]].safe_moves() for step in steps)


@pytest.mark.parametrize("lines", [0, 3])
def test_a_resigned_game_says_so(visit, lines):
    player = visit()
    socket = player.open(player.create("streak")["id"])
    for _ in range(lines):
        socket.move(*position_of(socket.state).safe_moves()[0])
    steps = review_of(player, resign(socket)["id"])["steps"]
    assert len(steps) == 2 * lines + 1
    assert "You resigned here." in steps[-1]["sentences"]
    assert bool(steps[-1]["better"]) == (steps[-1]["winner"] == 0)


def test_an_unfinished_or_unknown_game_has_no_review(visit):
    player = visit()
    game_id = play_alone(player, moves_of("AB CD AC")).state["id"]
    page = player.get(f"/g/{game_id}/review")
    assert page.status_code == 409
    assert f'href="/g/{game_id}"' in page.text
    assert 'id="page"' not in page.text
    assert player.get("/g/nothing/review").status_code == 404


def test_the_review_of_a_rematch_on_one_device_keeps_each_persons_colour(visit):
    player = visit()
    first = play_alone(player, moves_of("AB DE AC DF BC"))
    first.send("rematch")
    second = player.open(first.until(lambda state: state["next"])["next"])
    for move in moves_of("AB DE AC DF BC"):
        second.move(*move)
    for socket, pens, loser in ((first, [0, 1], "Orange"), (second, [1, 0], "Blue")):
        review = review_of(player, socket.state["id"])
        assert (review["pens"], review["steps"][-1]["title"]) == (pens, f"{loser} drew B–C")
