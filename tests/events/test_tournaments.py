"""Both formats, from the entry to the last game."""

import pytest
from django.utils import timezone

from game.events.actions.control import follow_the_clock
from game.events.actions.rounds import read_table, require_rounds
from game.events.queries import events_due, seconds_until_next_change
from game.events.round_state import tournament_fields
from game.models import Event, Game, Rating
from game.ratings.glicko import Estimate
from tests.events.classroom import Classroom, code_of, ok
from tests.events.tournament import Tournament, begun, run_events
from tests.referee.test_draws import RING_AND_STAR
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def test_all_play_all_runs_to_its_end_and_level_players_share_a_place():
    cup = begun("all-play-all", 3)
    assert (cup.state()["round_count"], len(cup.state()["upcoming"])) == (3, 2)
    met = []
    for number in (1, 2, 3):
        [match, _bye] = cup.line_up(number)
        first, second = match.split("-")
        met.append({first, second})
        for starter in (first, second):
            assert cup.to_move(first) == starter
            cup.lose("Cy" if "Cy" in match else starter)
        assert len(cup.pairing(first)["games"]) == 2
        if number < 3:
            cup.control("next")
    assert sorted(map(sorted, met)) == [["Ada", "Bo"], ["Ada", "Cy"], ["Bo", "Cy"]]
    state = cup.state()
    assert (state["status"], state["upcoming"], len(state["winners"])) == ("ended", [], 2)
    assert cup.column("points") == {"Ada": 3, "Bo": 3, "Cy": 0}
    assert cup.column("rank") == {"Ada": 1, "Bo": 1, "Cy": 3}
    assert cup.column("tie_breaks")["Ada"] == [1, 3]


def test_a_knock_out_gives_byes_to_the_top_seeds_and_losers_of_a_round_share_a_place():
    cup = begun("knock-out", 6)
    assert cup.line_up() == ["Ada", "Di-Ed", "Bo", "Cy-Flo"]
    assert cup.state("Ada")["you"]["next"] == {"round": 2, "opponent": None, "bye": False}
    cup.beat("Di", "Flo")
    assert cup.state("Ada")["you"]["next"]["opponent"] == cup.member("Ed")["id"]
    assert cup.state("Di")["you"]["next"] is None
    cup.control("next")
    assert cup.line_up() == ["Ada-Ed", "Bo-Cy"]
    cup.beat("Ed", "Bo")
    cup.control("next")
    cup.beat("Ada")
    assert cup.column("rank") == {"Cy": 1, "Ada": 2, "Bo": 3, "Ed": 3, "Di": 5, "Flo": 5}
    assert cup.state()["winners"] == [cup.member("Cy")["id"]]


def test_a_round_begins_by_itself_after_twenty_seconds_but_not_during_a_pause(wait):
    cup = begun("knock-out", 3)
    assert events_due() == []
    cup.beat("Cy")
    assert 0 < cup.state()["next_round_in_ms"] <= 20_000
    assert 0 < seconds_until_next_change() <= 20
    assert cup.control("pause")["next_round_in_ms"] is None
    wait(60)
    assert len(cup.control("resume")["rounds"]) == 1
    wait(20)
    run_events()
    assert cup.line_up() == ["Ada-Bo"]
    assert cup.state("Ada")["you"]["game"]


def test_next_pressed_twice_begins_one_round():
    cup = begun("all-play-all", 3)
    assert cup.refusal("next") == "not_allowed"
    cup.beat(cup.line_up()[0].split("-")[0])
    assert cup.refusal("next", round=3) == "not_allowed"
    for _press in range(2):
        assert len(cup.control("next", round=2)["rounds"]) == 2
    assert cup.refusal("next") == "not_allowed"
    assert Game.objects.count() == 3


def level_twice(cup):
    for _match in range(2):
        cup.lose("Ada", "Bo")


@pytest.mark.parametrize(("starts", "starter"), [(True, "Ada"), (False, "Bo"), (None, "Bo")])
def test_after_two_level_matches_the_higher_seed_chooses_who_starts(starts, starter, wait):
    cup = begun("knock-out", 2)
    level_twice(cup)
    assert cup.pairing("Ada")["choosing"]["member"] == cup.member("Ada")["id"]
    assert cup.state("Ada")["you"]["game"] is None
    assert code_of(cup.post("Bo", "choose", starts=True)) == "not_allowed"
    if starts is None:
        wait(15)
        run_events()
    else:
        cup.choose("Ada", starts)
        cup.choose("Ada", not starts)
    assert cup.to_move("Ada") == starter
    cup.lose("Ada")
    pairing = cup.pairing("Ada")
    assert (pairing["points"], len(pairing["games"])) == ([2, 3], 5)
    assert cup.column("rank") == {"Bo": 1, "Ada": 2}


def test_draws_are_half_points_and_the_higher_seed_goes_through_on_a_drawn_decider():
    cup = begun("knock-out", 2, variant="5-avoid-triangle")
    cup.choose("Ada", True)
    cup.draw("Ada", *RING_AND_STAR)
    assert cup.column("points") == {"Ada": 0.5, "Bo": 0.5}
    cup.draw("Ada", *RING_AND_STAR)
    run_events()
    cup.lose("Ada", "Bo")
    cup.draw("Ada", *RING_AND_STAR)
    run_events()
    assert cup.pairing("Ada")["points"] == [2.5, 2.5]
    assert (cup.column("rank"), cup.member("Bo")["draws"]) == ({"Ada": 1, "Bo": 2}, 3)


def test_on_a_large_board_one_game_is_the_match():
    cup = begun("knock-out", 2, variant="big")
    cup.lose("Bo")
    assert (cup.state()["status"], cup.pairing("Ada")["points"]) == ("ended", [1, 0])


def test_a_no_show_forfeits_the_whole_pairing(wait):
    cup = begun("knock-out", 2)
    wait(10)
    cup.state("Bo")
    wait(36)
    cup.sweep("Ada")
    run_events()
    pairing = cup.pairing("Ada")
    assert (pairing["points"], pairing["forfeited"]) == ([0, 2], [cup.member("Ada")["id"]])
    assert cup.column("paused") == {"Ada": True, "Bo": False}


def test_if_neither_comes_both_are_out_and_the_next_opponent_has_a_bye(wait):
    cup = Tournament("knock-out", 4)
    wait(60)
    cup.control("start")
    cup.beat("Di")
    wait(46)
    cup.sweep("Bo")
    run_events()
    pairing = cup.pairing("Bo")
    assert (pairing["over"], pairing["winner"], pairing["points"]) == (True, None, [0, 0])
    assert cup.state()["winners"] == [cup.member("Ada")["id"]]


def test_a_game_that_the_host_calls_off_starts_again_with_the_same_starter():
    cup = begun("knock-out", 2)
    cup.lose("Bo")
    cup.control("end_game", game=cup.game("Ada")["id"])
    assert (cup.game("Ada")["status"], cup.to_move("Ada")) == ("playing", "Bo")
    cup.lose("Bo")
    assert (cup.pairing("Ada")["points"], len(cup.pairing("Ada")["games"])) == ([2, 0], 2)


def test_the_game_after_one_resigned_in_a_pause_stands_still_too():
    cup = begun("knock-out", 2)
    cup.control("pause")
    cup.lose("Bo")
    assert Game.objects.get(finished_at=None).is_paused
    cup.control("resume")
    assert not Game.objects.get(finished_at=None).is_paused


def test_the_start_closes_the_entry_and_needs_enough_players():
    cup = Tournament("all-play-all", 2)
    assert cup.refusal("start") == "not_allowed"
    ok(cup.post(cup.host, "join", name="Host"))
    ok(cup.post("Bo", "withdraw"))
    assert cup.state()["count"] == 2
    ok(cup.post("Bo", "join", name="Bo"))
    assert cup.control("start")["you"]["next"]["round"] in (1, 2)
    assert code_of(cup.post(Person(), "join", name="Late")) == "not_allowed"
    assert cup.refusal("seed", seeding="draw") == "not_allowed"
    ok(cup.post("Bo", "join", name="Bo"))


def test_a_start_time_with_too_few_players_leaves_it_to_the_host():
    cup = Tournament("knock-out", 1)
    Event.objects.update(starts_at=Event.objects.get().created_at)
    follow_the_clock(cup.code)
    assert (cup.state()["status"], events_due()) == ("open", [])


def test_seeds_follow_the_hosts_order_or_the_ratings():
    cup = Tournament("knock-out", 4)
    ids = cup.column("id")
    for order in ([ids["Di"]] * 2, [10**9], []):
        assert cup.refusal("seed", order=order) == "bad_request"
    cup.control("seed", order=[ids["Di"], ids["Bo"]])
    assert cup.column("seed") == {"Di": 1, "Bo": 2, "Ada": None, "Cy": None}
    cup.control("seed", seeding="rating")
    for name, rating in (("Cy", 1900), ("Ada", 1700), ("Bo", 1200)):
        Rating.objects.create(
            player=cup.pupils[name].player,
            variant="classic",
            **Estimate(rating=rating)._asdict(),
            played_at=timezone.now(),
        )
    cup.control("start")
    assert cup.line_up() == ["Cy-Bo", "Ada-Di"]


@pytest.mark.parametrize(
    "body",
    [
        {"kind": "tournament"},
        {"kind": "arena", "format": "knock-out"},
        {"kind": "class", "seeding": "draw"},
        {"kind": "arena", "clock": {"days": 1}},
        {"kind": "tournament", "format": "knock-out", "minutes": 5},
        {"kind": "tournament", "format": "knock-out", "ai": True},
        {"kind": "tournament", "format": "knock-out", "variant": "three-players"},
    ],
)
def test_settings_that_do_not_go_together_are_refused(body):
    assert code_of(Person().api("events", **body)) == "bad_request"


@pytest.mark.parametrize("do", ["seed", "next", "result", "replay", "final"])
def test_an_arena_has_no_rounds(do):
    arena = Classroom("Ada", kind="arena")
    assert code_of(arena.post(arena.host, "control", do=do)) == "not_allowed"


def test_hidden_names_hide_the_games_that_would_give_them_away():
    cup = begun("knock-out", 4)
    cup.control("remove", "Di")
    cup.control("set", hides_names=True)
    seen = cup.state("Bo")
    assert [pairing["games"] for pairing in seen["rounds"][0]] == [[], []]
    assert [each["name"] for each in seen["former"]] == ["Player 4"]
    assert cup.refusal("set", hides_standings=True) == "not_allowed"


@pytest.mark.parametrize(("kind", "points"), [("arena", 1), ("class", 0)])
def test_in_any_event_level_players_share_a_place_above_those_who_played_nothing(kind, points):
    room = Classroom("Ed", "Ada", "Bo", "Cy", "Di", kind=kind, variant="5-avoid-triangle")
    ok(room.post("Ed", "ready", ready=False))
    room.control("start")
    (one, other), (winner, loser) = room.pair()
    room.draw(one, *RING_AND_STAR)
    room.lose(loser)
    rows = {each["name"]: (each["rank"], each["points"]) for each in room.state()["members"]}
    assert rows[one] == rows[other] == (2, points)
    assert (rows[winner][0], rows[loser][0], rows["Ed"][0]) == (1, 4, 5)


def test_a_round_that_begins_while_the_state_is_read_has_no_countdown():
    cup = begun("knock-out", 4)
    cup.beat("Di", "Cy")
    event = Event.objects.get()

    def countdown():
        fields = tournament_fields(event, require_rounds(event), read_table(event), 4)
        return fields["next_round_in_ms"]

    assert countdown() is not None
    cup.control("next")
    assert countdown() is None
