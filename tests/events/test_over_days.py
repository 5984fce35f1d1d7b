"""Hearing of a tournament's rounds, and how long an event is kept."""

from datetime import timedelta

import pytest
from django.utils import timezone

from game.accounts.actions.delete import delete_player
from game.events.queries import events_due
from game.models import Event, Game, Login, Player, Revocation
from game.play.queries.waiting import may_get_news
from game.site.clean_up import clean_up
from tests.events.classroom import Classroom, ok
from tests.events.tournament import Tournament, begun, run_events
from tests.support.people import Person

pytestmark = pytest.mark.django_db

DAY = 86_400


def waiting(cup, name):
    return ok(cup.pupils[name].get("/api/games")).get("waiting", [])


def kinds(cup):
    return [[item["kind"] for item in waiting(cup, name)] for name in ("Ada", "Bo")]


def test_a_round_a_turn_and_a_result_are_items_of_the_waiting_list(wait):
    cup = Tournament("knock-out", 2, clock={"days": 2})
    assert may_get_news(cup.pupils["Ada"].player)
    assert cup.control("start")["clock"] == {"days": 2}
    assert kinds(cup) == [["round"], ["round"]]
    cup.draw("Ada", [0, 1])
    wait(DAY)
    assert (kinds(cup), events_due()) == ([[], ["turn"]], [])
    assert cup.sweep("Ada")["status"] == "playing"
    assert cup.game("Ada")["id"] in cup.pupils["Ada"].text("/games")
    wait(DAY + 1)
    cup.sweep("Ada"), run_events()
    assert (kinds(cup), cup.pairing("Ada")["points"]) == ([["won"], ["lost"]], [2, 0])


def test_the_question_of_who_starts_waits_until_it_is_answered(wait):
    cup = begun("knock-out", 2, clock={"days": 1})
    cup.lose("Ada", "Bo", "Ada", "Bo")
    wait(DAY - 60)
    run_events()
    ok(cup.send("Ada", "seen"))
    [question, *_] = waiting(cup, "Ada")
    assert (question["kind"], question["url"]) == ("decider", f"/j/{cup.code}")
    cup.choose("Ada", True)
    assert "decider" not in kinds(cup)[0] and "round" in kinds(cup)[0]


def test_nobody_waits_for_the_choice_of_a_player_who_has_been_deleted():
    cup = begun("knock-out", 2, clock={"days": 14})
    cup.lose("Ada", "Bo", "Ada", "Bo")
    delete_player(cup.pupils["Ada"].player)
    run_events()
    assert cup.state()["winners"] == [cup.member("Bo")["id"]]


def is_left_after(days):
    long_ago = timezone.now() - timedelta(days=days)
    Event.objects.update(created_at=long_ago)
    Event.objects.exclude(played_at=None).update(played_at=long_ago)
    deleted_at = Event.objects.get().deleted_at
    while clean_up():
        pass
    assert Event.objects.exists() == (deleted_at is None or deleted_at > timezone.now())
    return Event.objects.exists()


@pytest.mark.parametrize(
    ("kind", "has_account", "is_kept"),
    [("arena", True, True), ("arena", False, False), ("class", True, False)],
)
def test_outside_classes_an_accounts_event_is_kept(kind, has_account, is_kept):
    Classroom(kind=kind, host=Person().signed_up("Ada") if has_account else None)
    assert is_left_after(1000) == is_kept


def test_an_event_from_before_keeps_the_date_that_it_promised():
    Classroom(kind="arena", host=Person().signed_up("Ada"))
    Event.objects.update(is_kept=Event._meta.get_field("is_kept").db_default)
    assert not is_left_after(91)


def test_a_kept_event_is_not_kept_for_ever_once_nobody_can_delete_it():
    arena = Classroom(kind="arena", host=Person().signed_up("Ada"))
    delete_player(arena.host.player)
    assert not is_left_after(91)


def test_a_kept_tournament_keeps_its_winner_long_after_its_players_have_gone():
    cup = begun("knock-out", 2, host=Person().signed_up("Club"))
    cup.beat("Ada")
    before = cup.state()
    for guest in cup.pupils.values():
        delete_player(guest.player)
    Game.objects.update(created_at=timezone.now() - timedelta(days=1000))
    assert is_left_after(1000)
    assert (cup.state()["rounds"], cup.state()["winners"]) == (before["rounds"], before["winners"])


def test_a_kept_tournaments_games_keep_the_names_of_guests_who_never_came_back():
    cup = begun("knock-out", 2, host=Person().signed_up("Club"))
    cup.beat("Ada")
    Login.objects.filter(player__account=None).delete()
    Player.objects.update(seen_at=timezone.now() - timedelta(days=1000))
    assert is_left_after(1000)
    assert {seat["name"] for seat in cup.game("Bo")["seats"]} == {"Ada", "Bo"}


def test_a_restore_cannot_bring_back_a_kept_event_that_its_host_deleted():
    arena = Classroom(kind="arena", host=Person().signed_up("Ada"))
    assert is_left_after(1000)
    ok(arena.host.delete(f"/api/events/{arena.code}"))
    assert Revocation.objects.filter(kind="event").count() == 1


def test_a_guests_tournament_over_days_lasts_while_it_runs_and_ninety_days_more():
    cup = begun("knock-out", 2, clock={"days": 14})
    assert is_left_after(200)
    cup.beat("Bo")
    assert not clean_up()
    assert is_left_after(89) and not is_left_after(91)


@pytest.mark.parametrize("clock", [{"days": 14}, None])
def test_a_tournament_whose_host_never_returns_ends_and_frees_its_players(clock, monkeypatch):
    cup = begun("knock-out", 2, clock=clock, host=Person().signed_up("Club"))
    cup.control("pause")
    paused_at = timezone.now()
    for days, status, games in ((59, "paused", 1), (61, "ended", 0)):
        monkeypatch.setattr(timezone, "now", lambda days=days: paused_at + timedelta(days=days))
        run_events()
        assert Event.objects.get().status == status
        assert len(ok(cup.pupils["Ada"].get("/api/games"))["games"]) == games


def test_a_tournament_over_days_that_is_resumed_has_no_end():
    cup = begun("knock-out", 2, clock={"days": 14})
    cup.control("pause"), cup.control("resume")
    assert Event.objects.get().ends_at is None
