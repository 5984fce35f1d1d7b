"""A host's hand in a tournament, and players who drop out of one."""

import pytest
from django.db import transaction

from game.accounts.actions.delete import delete_player
from game.accounts.actions.merge import merge_guest
from game.events.actions.pair import plan_games, store_games
from game.events.queries import personal_events
from game.models import Game
from game.moderation.actions import moderate
from tests.events.classroom import Classroom, code_of, ok
from tests.events.tournament import Tournament, begun, run_events
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db


def test_a_whole_tournament_can_be_played_on_paper():
    cup = begun("all-play-all", 3)
    cup.control("pause")
    points = {("Ada", "Bo"): (1.5, 0.5), ("Ada", "Cy"): (0, 2), ("Bo", "Cy"): (1, 1)}
    for number in (1, 2, 3):
        cup.control("next", round=number)
        pair = tuple(sorted(cup.line_up()[0].split("-")))
        ok(cup.enter(pair[0], *points[pair]))
        assert cup.pairing(pair[0])["corrected"]
    assert cup.state()["status"] == "ended"
    assert cup.column("points") == {"Cy": 3, "Ada": 1.5, "Bo": 1.5}
    assert cup.column("rank") == {"Cy": 1, "Ada": 2, "Bo": 3}
    assert list(Game.objects.values_list("status", flat=True)) == ["aborted"]


def test_a_correction_after_the_end_changes_the_winner_and_can_be_taken_back():
    cup = begun("knock-out", 2)
    cup.beat("Bo")
    pairing = cup.pairing("Ada")["id"]
    for _press in range(2):
        state = cup.control("result", pairing=pairing, winner=cup.member("Bo")["id"])
    assert (state["status"], cup.column("points")) == ("ended", {"Bo": 2, "Ada": 0})
    assert len(cup.pairing("Ada")["games"]) == 2
    cup.control("result", pairing=pairing)
    assert cup.column("rank") == {"Ada": 1, "Bo": 2}
    assert "corrected" not in cup.pairing("Ada")


def test_taking_back_the_last_paper_result_reopens_the_tournament_paused():
    cup = begun("knock-out", 2)
    ok(cup.enter("Ada", 2, 0))
    assert cup.control("result", pairing=cup.pairing("Ada")["id"])["status"] == "paused"
    cup.control("resume")
    assert cup.state("Ada")["you"]["game"]


def test_a_correction_redraws_the_next_round_until_a_line_is_drawn_there():
    cup = begun("knock-out", 4)
    cup.beat("Di", "Cy")
    cup.control("next")
    ok(cup.enter("Di", 2, 0, round=1))
    assert (cup.line_up(), cup.state("Ada")["you"]["game"]) == (["Di-Bo"], None)
    cup.draw("Di", [0, 1])
    before = cup.state()["rounds"]
    assert code_of(cup.enter("Di", 0, 2, round=1)) == "not_allowed"
    assert cup.refusal("replay", pairing=cup.pairing("Bo", 1)["id"]) == "not_allowed"
    assert cup.state()["rounds"] == before
    ok(cup.enter("Di", 1.5, 0.5, round=1))
    assert cup.pairing("Di", 1)["points"] == [0.5, 1.5]


@pytest.mark.parametrize(
    ("format", "points", "winner"),
    [
        ("all-play-all", (2, 1), None),
        ("all-play-all", (1, 1), 0),
        ("all-play-all", (0.3, 1.7), None),
        ("knock-out", (1, 1), None),
        ("knock-out", (2, 0.5), None),
        ("knock-out", (4, 2), None),
        ("knock-out", (2, 0), 1),
        ("knock-out", (0, 0), 0),
        ("knock-out", (2, 0), 2),
    ],
)
def test_a_result_that_cannot_be_is_refused_and_the_game_goes_on(format, points, winner):
    cup = begun(format, 4)
    pairing, other = cup.state()["rounds"][0]
    members = pairing["members"] + other["members"]
    named = {} if winner is None else {"winner": members[winner]}
    assert cup.refusal("result", pairing=pairing["id"], points=points, **named) == "bad_request"
    assert Game.objects.filter(status="playing").count() == 2


def test_only_the_host_rules_and_only_in_her_own_tournament():
    cup, other = begun("knock-out", 2), begun("knock-out", 2)
    order = {"do": "result", "pairing": cup.pairing("Ada")["id"], "points": [2, 0]}
    assert code_of(cup.post("Ada", "control", **order)) == "not_allowed"
    assert other.refusal(**order) == "not_found"
    assert cup.refusal("void", game=cup.game("Ada")["id"]) == "not_allowed"


def test_a_replay_voids_the_games_once_and_reopens_a_finished_tournament():
    cup = begun("knock-out", 2)
    cup.beat("Ada")
    for _press in range(2):
        assert cup.control("replay", pairing=cup.pairing("Ada")["id"])["status"] == "running"
    assert Game.objects.count() == 3
    cup.beat("Bo")
    pairing = cup.pairing("Ada")
    assert (pairing["points"], pairing["replayed"], len(pairing["void_games"])) == ([2, 0], True, 2)
    assert cup.state()["summary"]["played"] == 2


def test_a_tournament_that_was_cut_short_stays_ended_and_has_no_champion():
    cup = begun("knock-out", 4)
    cup.beat("Di")
    assert cup.control("end")["winners"] == []
    assert cup.refusal("replay", pairing=cup.pairing("Di")["id"]) == "game_over"
    assert ok(cup.enter("Bo", 2, 0))["status"] == "ended"


def test_a_host_cannot_reopen_what_a_moderator_ended():
    cup = begun("knock-out", 2)
    moderate.end_event(new_moderator().player.account, cup.code, "Rude title")
    ok(cup.enter("Ada", 2, 0))
    for order in ("replay", "result"):
        assert cup.refusal(order, pairing=cup.pairing("Ada")["id"]) == "game_over"
    assert cup.state()["status"] == "ended"


def test_an_earlier_pairing_is_replayed_once_both_are_free():
    cup = begun("all-play-all", 4)
    first, second = (each.split("-") for each in cup.line_up())
    cup.beat(first[0], second[0])
    cup.control("next")
    cup.control("replay", pairing=cup.pairing(first[0], 1)["id"])
    assert cup.pairing(first[0], 1)["games"] == []
    cup.beat(*(each.split("-")[0] for each in cup.line_up()))
    assert cup.refusal("next") == "not_allowed"
    cup.beat(first[1])
    assert cup.pairing(first[0], 1)["points"] == [2, 0]
    assert len(cup.control("next")["rounds"]) == 3


def test_whoever_withdraws_keeps_their_results_and_forfeits_until_they_are_back():
    cup = begun("all-play-all", 4)
    opponent = next(name for name in cup.names().values() if f"Ada-{name}" in cup.line_up())
    cup.lose(opponent)
    ok(cup.post("Ada", "withdraw"))
    assert (cup.pairing("Ada")["points"], cup.member("Ada")["withdrawn"]) == ([1, 1], True)
    cup.beat(cup.line_up()[1].split("-")[0])
    cup.control("next")
    assert cup.pairing("Ada")["forfeited"] == [cup.member("Ada")["id"]]
    assert cup.refusal("replay", pairing=cup.pairing("Ada")["id"]) == "not_allowed"
    cup.control("readmit", "Ada")
    assert (cup.pairing("Ada")["over"], cup.member("Ada")["points"]) == (True, 1)
    assert cup.state("Ada")["you"]["next"]["round"] == 3


def ban(cup):
    new_moderator().rule("ban", cup.pupils["Ada"].player, length="day")
    assert cup.pupils["Ada"].player.is_banned


def merge_into_another_member(cup):
    merge_guest(cup.pupils["Ada"].player, cup.pupils["Bo"].player)


@pytest.mark.parametrize(
    "drop_out",
    [
        ban,
        merge_into_another_member,
        lambda cup: delete_player(cup.pupils["Ada"].player),
        lambda cup: cup.control("remove", "Ada"),
        lambda cup: cup.control("withdraw", "Ada"),
    ],
)
def test_someone_who_drops_out_while_ahead_loses_the_pairing_and_holds_up_nobody(drop_out):
    cup = begun("knock-out", 4)
    cup.lose("Di")
    drop_out(cup)
    run_events()
    cup.beat("Cy")
    cup.control("next")
    assert cup.line_up() == ["Di-Bo"]
    assert Game.objects.filter(finished_at=None).count() == 1


def test_a_guest_who_logs_in_plays_on_and_finds_the_rounds_in_their_data():
    cup = begun("knock-out", 2)
    cup.lose("Bo")
    account = Person().signed_up("Ada Account")
    merge_guest(cup.pupils["Ada"].player, account.player)
    cup.pupils["Ada"] = account
    cup.lose("Bo")
    [joined] = personal_events(account.player.pk)["joined"]
    assert (joined["points"], joined["seed"], joined["rounds"][0]["won"]) == (2, 1, True)


def test_a_block_does_not_change_the_draw():
    cup = Tournament("knock-out", 2)
    game = cup.pupils["Ada"].game_with(cup.pupils["Bo"])
    ok(cup.pupils["Ada"].api("blocks", game=game, seat=1))
    cup.control("start")
    assert cup.pairing("Ada")["games"]


def planned(cup, do, **order):
    Classroom.control(cup, do, **order)
    return plan_games(cup.code)


def store(cup, plan):
    with transaction.atomic():
        store_games(cup.code, plan)


def test_a_plan_that_two_processes_made_is_stored_once():
    cup = Tournament("knock-out", 4)
    plan = planned(cup, "start")
    store(cup, plan), store(cup, plan)
    cup.beat("Di", "Cy")
    store(cup, plan)
    assert Game.objects.count() == 4


def test_a_plan_is_not_stored_once_the_host_has_entered_the_result():
    cup = Tournament("knock-out", 4)
    plan = planned(cup, "start")
    Classroom.control(cup, "result", pairing=cup.pairing("Ada")["id"], points=[2, 0])
    store(cup, plan)
    assert [len(each["games"]) for each in cup.state()["rounds"][0]] == [0, 1]
