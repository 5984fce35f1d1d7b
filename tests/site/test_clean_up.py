from datetime import timedelta

import pytest
from django.utils import timezone

from game.live.clock import service_clock
from game.models import Account, Attendance, Entry, Game, Login, Player, Process, Standing
from game.referee.match import new_game_id
from game.site.clean_up import clean_up

DAY_MS = 24 * 3_600_000


def days_ago(days):
    return timezone.now() - timedelta(days=days)


def player(name, **fields):
    return Player.objects.create(name=name, **{"seen_at": days_ago(400), **fields})


def game(days_old=400, **fields):
    game_id, then = new_game_id(), days_ago(days_old)
    usual = {"series": game_id, "status": "finished", "kinds": "ha", "waiting_since": 0}
    return Game.objects.create(id=game_id, created_at=then, finished_at=then, **usual | fields)


def clean_up_fully():
    while clean_up():
        pass


@pytest.mark.django_db
def test_only_guests_who_cannot_return_and_left_no_mark_are_deleted():
    Player.objects.bulk_create(Player(name="gone", seen_at=days_ago(31)) for _ in range(250))
    Login.objects.create(pk="expired", player=player("expired"), expire_date=days_ago(1))
    Login.objects.create(pk="valid", player=player("logged in"), expire_date=days_ago(-1))
    player("recent", seen_at=days_ago(29))
    player("account", account=Account.objects.create(username="Ada"))
    player("banned", banned_until=days_ago(-1))
    player("barred", is_barred=True)
    entry = Entry.objects.create(game=game(), player=player("famous"), streak=1)
    Standing.objects.create(board=0, place=1, entry=entry, player=player("protected"))
    clean_up_fully()
    assert set(Player.objects.values_list("name", flat=True)) == {
        *("logged in", "recent", "account", "banned", "barred", "famous", "protected")
    }
    assert [login.pk for login in Login.objects.all()] == ["valid"]


@pytest.mark.django_db
def test_dead_invitations_and_games_of_nobody_go_but_a_saved_streak_stays_whole():
    active, stale = player("active", seen_at=days_ago(0)), player("stale")
    won = game()
    lost = game(series=won.series, round=1)
    Entry.objects.create(game=lost, player=player("famous"), streak=1)
    shared = game(kinds="hh", player0=stale, player1=active)
    kept = {
        won,
        lost,
        shared,
        game(364),
        game(6, status="aborted", kinds="ho", player0=active),
        game(8, status="aborted", kinds="hh", player0=active),
    }
    game(8, status="aborted", kinds="ho", player0=active)
    game(player0=stale)
    clean_up_fully()
    assert set(Game.objects.all()) == kept
    assert Entry.objects.count() == 1
    shared.refresh_from_db()
    assert (shared.player0, shared.player1) == (None, active)


@pytest.mark.django_db
def test_old_attendance_goes_unless_its_sockets_are_still_open():
    now = service_clock.now()
    Process.objects.create(pk="live", beat_at=now)
    Process.objects.create(pk="dead", beat_at=now - 2 * DAY_MS)
    for name, process, sockets, days in [
        ("open", "live", 1, 2),
        ("recent", "live", 0, 0),
        ("left", "live", 0, 2),
        ("orphaned", "dead", 1, 2),
    ]:
        Attendance.objects.create(
            room=name, seat=0, process=process, sockets=sockets, changed_at=now - days * DAY_MS
        )
    clean_up_fully()
    assert set(Attendance.objects.values_list("room", flat=True)) == {"open", "recent"}
    assert [process.pk for process in Process.objects.all()] == ["live"]


def test_a_server_cleans_up_by_itself(start_server, visit):
    server = start_server()
    visit(server).create("local")
    server.stop()
    server.sql("UPDATE game_login SET expire_date = '2001-01-01 00:00:00'")
    server.sql("UPDATE game_player SET seen_at = '2001-01-01 00:00:00'")
    server.start()
    server.expect_in_log("Cleaned up: logins=1 guests=1")
    assert server.sql("SELECT * FROM game_player") == []
