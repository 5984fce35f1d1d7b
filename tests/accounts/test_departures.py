"""Deleting and merging in steps. A step is a transaction, so a crash falls between two of them."""

import pytest

from game.accounts import runner
from game.accounts.actions import delete, merge
from game.models import (
    Account,
    Departure,
    Entry,
    Event,
    Game,
    Member,
    Player,
    Rating,
    RatingChange,
)
from game.play.queries.games import games_of
from game.play.queries.streaks import running_streak
from game.ratings.actions.recompute import recompute
from game.site.clean_up import clean_up
from tests.support.client import PASSWORD, sign_up, submit
from tests.support.people import Person, board
from tests.support.services import wait_until

in_process = pytest.mark.django_db


@pytest.fixture(autouse=True)
def _short_steps(monkeypatch):
    monkeypatch.setattr(delete, "ROWS_AT_ONCE", 2)
    monkeypatch.setattr(merge, "GAMES_AT_ONCE", 2)


def finish(check=lambda: None):
    for steps in range(100):
        check()
        clean_up()
        if not runner.take_step():
            return steps
    raise AssertionError("It never ends")


def lose_to(loser, winner, **options):
    game = loser.game_with(winner, **options)
    for ply, (person, line) in enumerate([(loser, [0, 1]), (winner, [2, 3])]):
        person.api(f"games/{game}/messages", type="move", ply=ply, line=line)
    return loser.resign(game)


def say(response_page):
    return " ".join(map(str, response_page.context["messages"]))


@in_process
def test_after_the_first_step_of_a_deletion_nothing_shows_the_player():
    ada, bo = Person().signed_up("Ada"), Person().signed_up("Bo")
    entries = [ada.saved_streak(wins) for wins in (1, 2, 3)]
    first = lose_to(ada, bo, rated=True)
    second = ada.resign(Game.objects.get(pk=first).next_id)
    shared = [first, second, *(lose_to(ada, bo) for _ in range(3))]
    in_play, number = ada.game_with(bo), ada.player.pk
    ada.running_streak(1)
    assert RatingChange.objects.filter(player=number).exists()
    form = {"password": PASSWORD, "player": number}
    for _ in range(2):
        assert "in a minute or two" in say(ada.post("/account/delete", form, follow=True))

    def check():
        assert ada.player is None and board() == []
        assert not Rating.objects.filter(player=number).exists()
        assert bo.get(f"/api/games/{in_play}").json()["status"] == "finished"
        for game in shared:
            seats = bo.get(f"/api/games/{game}").json()["seats"]
            assert {seat["name"] for seat in seats} == {"Anonymous", "Bo"}
        for path in (f"/players/{number}", *(entry.get_absolute_url() for entry in entries)):
            assert bo.get(path).status_code == 404
        assert [wrong for wrong in recompute() if wrong.player_id != number] == []
        assert "Ada" not in bo.text("/profile")

    namesake = Person().signed_up("Ada")
    assert finish(check) > 5
    assert set(Player.objects.all()) == {bo.player, namesake.player}
    assert set(Game.objects.values_list("pk", flat=True)) == {*shared, in_play}
    assert not Entry.objects.exists() and RatingChange.objects.get().opponent is None


@in_process
def test_many_classes_go_in_steps_and_keep_no_name():
    ada, teacher = Person().signed_up("Ada"), Person()
    for _ in range(2):
        ada.api("events", kind="class")
        code = teacher.api("events", kind="class").json()["code"]
        assert ada.api(f"events/{code}/join", name="Ada").status_code == 200
    delete.delete_player(ada.player)
    assert finish() > 2
    assert Event.objects.count() == 2 and Account.objects.count() == 0
    assert list(Member.objects.values_list("name", "player")) == [("", None)] * 2


@pytest.fixture
def half_merged():
    """A tablet, logged in as Ada, whose guest had ten games and is being merged."""
    ada, tablet = Person().signed_up("Ada"), Person().as_guest("Guest")
    tablet.saved_streak(3), tablet.running_streak(2)
    tablet.against_ada = [lose_to(tablet, ada) for _ in range(2)] + [tablet.game_with(ada)]
    tablet.old_cookie = tablet.cookies["sixdots"].value
    for _ in range(2):
        page = tablet.logged_in("Ada").post("/account/bring", {"answer": "yes"}, follow=True)
        assert page.status_code == 200
    assert Departure.objects.exists()
    return tablet


@in_process
def test_the_first_step_of_a_merge_moves_all_that_is_in_play(half_merged):
    owner = half_merged.player

    def check():
        assert board() == [(1, "Ada", 3)] and running_streak(owner.pk).round == 2
        assert Game.objects.filter(finished_at=None).count() == 1
        assert half_merged.get("/account/bring").status_code == 302

    assert finish(check) > 2
    assert list(Player.objects.all()) == [owner] and games_of(owner.pk).count() == 10
    shared = Game.objects.filter(pk__in=half_merged.against_ada)
    assert list(shared.values_list("player0", "player1")) == [(None, owner.pk)] * 3


@in_process
def test_nobody_becomes_a_guest_who_is_being_merged(half_merged):
    half_merged.post("/logout")
    copy = Person()
    copy.cookies["sixdots"] = half_merged.old_cookie
    assert (half_merged.player, copy.player) == (None, None)


@in_process
def test_deleting_an_account_takes_the_guest_who_is_being_merged_into_it(half_merged):
    half_merged.post("/account/delete", {"password": PASSWORD})
    assert half_merged.player is None and set(Player.objects.values_list("name")) == {("",)}
    finish()
    assert not Player.objects.exists() and not Entry.objects.exists()
    assert set(Game.objects.values_list("pk", flat=True)) == set(half_merged.against_ada)


@in_process
def test_own_streaks_move_whole_in_each_step():
    ada, tablet = Person().signed_up("Ada"), Person().as_guest()
    for wins, name in ((1, "Ada"), (2, "Bo"), (3, "Ada"), (2, "ada")):
        tablet.saved_streak(wins, name)
    tablet.logged_in("Ada").post("/account/bring", {"answer": "own"})
    assert games_of(ada.player.pk).count() == 2 + 4 + 3
    assert board() == [(1, "Ada", 3), (2, "Bo", 2)]


def test_a_server_that_is_killed_halfway_finishes_when_it_is_back(start_server, visit):
    def count():
        return server.sql("SELECT count(*) FROM game_game")[0][0]

    server = start_server()
    ada = sign_up(visit(server), "Ada")
    ada.create("local")
    new = {"id": "'copy' || n", "series": "'copy' || n"}
    columns = [f'"{field.column}"' for field in Game._meta.local_fields]
    values = ", ".join(new.get(column.strip('"'), column) for column in columns)
    server.sql(
        "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < 6000) "
        f"INSERT INTO game_game ({', '.join(columns)}) SELECT {values} FROM game_game, copies"
    )
    submit(ada, "/account/delete", password=PASSWORD)
    server.stop()
    assert 0 < count() < 6000
    server.start()
    wait_until(lambda: not server.sql("SELECT 1 FROM game_player"), 120, "the deletion")
    assert count() == 0 and "Traceback" not in server.log


@in_process
def test_a_player_who_is_being_deleted_cannot_be_played_again():
    ada, bo = Person().signed_up("Ada"), Person()
    games = [lose_to(ada, bo) for _ in range(5)]
    for game in games:
        assert ada.api(f"games/{game}/messages", type="rematch").status_code == 200
    delete.delete_player(ada.player)
    assert Departure.objects.exists()
    for game in games:
        bo.api(f"games/{game}/messages", type="rematch")
    assert not Game.objects.exclude(next_id="").exists()
