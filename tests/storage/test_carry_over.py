"""A restore brings back the data, and none of the access that has ended since."""

import sqlite3
from contextlib import closing
from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from game.management.storage import replace
from game.models import Account, Block, Event, Member, Player, Revocation, Ruling, Token
from game.referee.terms import DAY_MS
from game.site.clean_up import clean_up
from tests.released.stored import days_since, unpack_sqlite
from tests.support.client import PASSWORD
from tests.support.people import Person, board, new_moderator

NEW_PASSWORD = "another-triangle-9"

# These work on the copy, which is SQLite whatever the site is.
only_sqlite = pytest.mark.not_repeated


def new_token(person):
    return person.api("tokens", label="Laptop").json()


def token_works(token):
    bearer = {"Authorization": f"Bearer {token['token']}"}
    return Person().get("/api/me", headers=bearer).status_code == 200


def change_password(person):
    form = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    assert person.post("/account/password", form).status_code == 302


def can_log_in(name, password=PASSWORD):
    return Person().try_log_in(name, password).status_code == 302


def old_cookie(person):
    copy = Person()
    copy.cookies["sixdots"] = person.cookies["sixdots"].value
    return copy


def delete(person):
    assert person.post("/account/delete", {"password": PASSWORD}).status_code == 302


@only_sqlite
def test_revoked_credentials_stay_revoked(back_up, restore, run):
    ada, bob, _mo = Person().signed_up("Ada"), Person().signed_up("Bob"), new_moderator()
    ada.with_confirmed_email("stolen@example.org")
    revoked, kept, bobs = new_token(ada), new_token(ada), new_token(bob)
    at_school = Person().as_guest("Pupil").logged_in("Ada")
    left_behind, thief = old_cookie(at_school), Person().logged_in("Bob")
    backup = back_up()

    assert ada.delete(f"/api/tokens/{revoked['id']}").status_code == 200
    at_school.post("/logout")
    ada.post("/account/email", {"email": "ada@example.org", "password": PASSWORD})
    change_password(bob)
    run("make_moderator", "Mo", "--revoke")
    printed = restore(backup)

    assert [token_works(each) for each in (revoked, kept, bobs)] == [False, True, False]
    assert (ada.player.name, left_behind.player.name, thief.player) == ("Ada", "Pupil", None)
    assert not can_log_in("Bob") and can_log_in("Bob", NEW_PASSWORD)
    account = Account.objects.get(username="Ada")
    assert (account.email, account.is_email_confirmed) == ("ada@example.org", False)
    assert Person().logged_in("Mo").get("/admin/", follow=True).status_code == 403
    for line in ("revoked tokens: 2", "changed passwords: 1", "dismissed moderators: 1"):
        assert line in printed


@only_sqlite
def test_deletions_and_merges_stand(back_up, restore):
    ada, bob, teacher = Person().signed_up("Ada"), Person().signed_up("Bob"), Person().as_guest()
    ada.saved_streak(1, "Ada")
    game = ada.game_with(bob)
    code = teacher.api("events", kind="class").json()["code"]
    merged, signs_up, merged_and_gone = (Person().as_guest(name) for name in ("B", "Cy", "A"))
    streaks = [
        each.saved_streak(2, each.player.name) for each in (merged, signs_up, merged_and_gone)
    ]
    cookie = old_cookie(signs_up)
    backup = back_up()

    Person().signed_up("Cyril")
    for guest, name in ((merged, "Bob"), (signs_up, "Cyril"), (merged_and_gone, "Ada")):
        guest.logged_in(name).post("/account/bring", {"answer": "yes"})
    assert sorted(name for _, name, _ in board()) == ["Ada", "Bob", "Cyril"]
    delete(ada)
    assert teacher.delete(f"/api/events/{code}").status_code == 200
    printed = restore(backup)

    assert not Account.objects.filter(username="Ada").exists() and not Event.objects.exists()
    assert bob.get(f"/api/games/{game}").json()["status"] != "playing"
    assert sorted(name for _, name, _ in board()) == ["Bob", "Cy"]
    assert cookie.player == streaks[1].player
    assert "deleted players: 2" in printed and "guests merged into accounts: 1" in printed


@only_sqlite
def test_sanctions_their_undoing_blocks_and_removals_stand(back_up, restore):
    moderator, teacher = new_moderator(), Person().as_guest("Teacher")
    banned, forgiven, hidden, rude, leaver = (Person().signed_up(name) for name in "ABCDE")
    entry, game = hidden.saved_streak(1), banned.game_with(rude)
    moderator.rule("ban", forgiven.player, length="for-good")
    path = f"events/{teacher.api('events', kind='class').json()['code']}"
    member = rude.api(f"{path}/join", name="Dee").json()["you"]["member"]
    backup = back_up()

    moderator.rule("undo", Ruling.objects.get())
    for person in (banned, leaver):
        moderator.rule("ban", person.player, length="week")
    delete(leaver)
    moderator.rule("hide", entry)
    moderator.rule("replace", rude.player, old="D", new="Polite")
    hidden.api("blocks", name="A")
    teacher.api(f"{path}/control", do="remove", member=member)
    restore(backup)

    assert banned.player.is_banned and not forgiven.player.is_banned
    assert rude.get(f"/api/games/{game}").json()["status"] != "playing"
    assert (board(), rude.player.name) == ([], "Polite")
    assert Person().try_sign_up("E").status_code == 200
    assert Block.objects.count() == 1 and Member.objects.get().is_removed
    assert "Done" in moderator.rule("undo", Ruling.objects.get(kind="hide"))
    assert len(board()) == 1


@only_sqlite
def test_restoring_too_early_a_backup_loses_nothing_from_a_later_one(back_up, restore, data_dir):
    Person().signed_up("Ada")
    monday = back_up()
    bob, cy = Person().signed_up("Bob"), Person().signed_up("Cy")
    revoked, kept = new_token(bob), new_token(bob)
    tuesday = back_up("tuesday")
    bob.delete(f"/api/tokens/{revoked['id']}")
    change_password(cy)
    Person().signed_up("Dee")
    restore(monday)
    [replaced] = data_dir.glob("backups/safety-copy-before-restore-*")
    replaced = replaced.rename(data_dir / "replaced")

    restore(tuesday)
    assert bob.player.name == "Bob" and token_works(kept) and not token_works(revoked)
    assert not can_log_in("Cy")
    restore(replaced)
    assert can_log_in("Dee") and can_log_in("Cy", NEW_PASSWORD)


@only_sqlite
def test_what_the_clean_up_deleted_comes_back(back_up, restore, monkeypatch):
    teacher = Person().as_guest("Teacher")
    teacher.api("events", kind="class")
    backup, later = back_up(), timezone.now() + timedelta(days=400)
    with monkeypatch.context() as patch:
        patch.setattr(timezone, "now", lambda: later)
        patch.setattr("game.site.clean_up.trusted_now", lambda: later)
        while clean_up():
            pass
    assert not Player.objects.exists()
    assert "still stand" not in restore(backup)
    assert teacher.player and Event.objects.exists()


def test_a_revocation_during_the_restore_stands(back_up, restore, monkeypatch):
    ada, bob = Person().signed_up("Ada"), Person().signed_up("Bob")
    token = new_token(ada)
    ada.game_with(bob)
    backup, name = back_up(), "swap_sqlite" if connection.vendor == "sqlite" else "swap_postgres"
    swap = getattr(replace, name)

    def revoke_then_swap(*given):
        ada.delete(f"/api/tokens/{token['id']}")
        delete(bob)
        swap(*given)

    monkeypatch.setattr(replace, name, revoke_then_swap)
    assert "revoked tokens: 1" in restore(backup)
    assert not token_works(token) and Player.objects.get() == ada.player


def test_ids_are_not_given_out_again(back_up, restore):
    Person().as_guest()
    backup, last = back_up(), Person().as_guest().player.pk
    for _ in range(2):
        restore(backup)
    assert Person().as_guest().player.pk > last


@only_sqlite
def test_what_a_release_without_the_record_revoked_stands(restore, tmp_path):
    monday, tuesday = tmp_path / "monday", tmp_path / "tuesday"
    for file in (monday, tuesday):
        released_backup(file)
    with closing(sqlite3.connect(tuesday)) as file, file:
        file.executescript(
            """UPDATE game_heartbeat SET wall_time = wall_time + 1000;
            DELETE FROM game_token;
            UPDATE game_account SET password = 'new' WHERE username = 'Alan';
            UPDATE game_account SET username = 'Newer', date_joined = '2030-01-01'
                WHERE username = 'Mo';"""
        )
    restore(monday)
    assert "still stand" not in restore(tuesday)
    assert Account.objects.filter(username="Newer").exists()
    printed = restore(monday)
    assert "revoked tokens: 2" in printed and not Token.objects.exists()
    assert Account.objects.get(username="Alan").password == "new"
    assert Revocation.objects.filter(kind="start").count() == 1


def released_backup(file, later_by=0, script=""):
    """Its last heartbeat moves to today with its other dates, and then `later_by` ms more."""
    unpack_sqlite("72c7a26", "backup.sqlite3", file)
    later_by += days_since("72c7a26") * DAY_MS
    with closing(sqlite3.connect(file)) as data, data:
        data.executescript(f"UPDATE game_heartbeat SET wall_time = wall_time + {later_by};{script}")
    return file


@only_sqlite
def test_going_back_to_a_release_deletes_no_account_made_since(back_up, restore):
    Person().signed_up("Ada")
    start = Revocation.objects.create(kind="start")
    before = back_up()
    Person().signed_up("Bob")
    after = back_up("tuesday")
    restore(before)
    Revocation.objects.filter(kind="start").update(made_at=start.made_at + timedelta(days=1))
    assert "still stand" not in restore(after)
    assert can_log_in("Bob")


@only_sqlite
def test_what_was_inferred_stands_in_the_next_restore(restore, tmp_path):
    monday = released_backup(tmp_path / "monday")
    tuesday = released_backup(tmp_path / "tuesday", 1000)
    changes = """UPDATE game_account SET password = 'new' WHERE username = 'Alan';
        UPDATE game_account SET is_staff = 0, is_superuser = 0;"""
    restore(released_backup(tmp_path / "wednesday", 2000, changes))
    assert "dismissed moderators" in restore(monday)
    restore(tuesday)
    assert Account.objects.get(username="Alan").password == "new"
    assert not Account.objects.filter(is_staff=True).exists()


@only_sqlite
@pytest.mark.parametrize("history", ["deleted", "went back", "went back and reused the id"])
def test_an_account_missing_under_a_release_goes_only_if_it_was_deleted(restore, tmp_path, history):
    def copy_row(table, where, changes):
        return f"""CREATE TEMP TABLE one AS SELECT * FROM {table} WHERE {where};
            UPDATE one SET {changes}; INSERT INTO {table} SELECT * FROM one; DROP TABLE one;"""

    def player(number, account="NULL", day="created_at"):
        alan = "account_id = (SELECT id FROM game_account WHERE username = 'Alan')"
        changes = f"id = {number}, account_id = {account}, created_at = {day}"
        return copy_row("game_player", alan, changes)

    day = "'2030-01-01 00:00:00'"
    late = f"""id = 900, username = 'Late', login_key = 'late', look_key = 'late', email = '',
        date_joined = {day}"""
    signs_up = copy_row("game_account", "username = 'Alan'", late) + player(900, 900, day)
    site = {
        "deleted": player(901),
        "went back": "",
        "went back and reused the id": player(900) + player(901),
    }
    restore(released_backup(tmp_path / "wednesday", 1000, site[history]))
    restore(released_backup(tmp_path / "tuesday", 0, signs_up))
    kept = Account.objects.filter(username="Late", is_active=True).exclude(password="!")
    assert kept.exists() == (history != "deleted")
