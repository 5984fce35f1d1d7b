from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.urls import reverse
from django.utils import timezone

from game.models import Account, Entry, Game, Report, Ruling
from game.models.moderation import AppendOnlyError
from game.moderation.queries import queue
from tests.support.client import PASSWORD, error_code
from tests.support.people import Person, board, form_errors, new_moderator

pytestmark = pytest.mark.django_db


@pytest.fixture
def moderator():
    return new_moderator()


@pytest.fixture(params=["guest", "account"])
def ada(request):
    return Person().as_guest("Ada") if request.param == "guest" else Person().signed_up("Ada")


def undo_last(moderator):
    assert "Done" in moderator.rule("undo", Ruling.objects.latest("pk"), "My mistake")


def test_an_account_is_reported_from_its_profile_and_a_guest_has_none(moderator):
    ada, bob = Person().signed_up("Ada"), Person().as_guest("Bob")
    assert f'data-player="{ada.player.pk}"' in bob.text(reverse("player", args=[ada.player.pk]))
    for _ in range(2):
        assert bob.api("reports", player=ada.player.pk).status_code == 200
    assert error_code(ada.api("reports", player=ada.player.pk)) == "not_allowed"
    assert error_code(ada.api("reports", player=bob.player.pk)) == "not_found"
    assert error_code(ada.api("reports")) == "not_found"
    assert [(case["player__name"], case["names"]) for case in queue()] == [("Ada", 1)]
    assert "Bob" in moderator.text(f"/admin/game/player/{ada.player.pk}/change/")


def test_reports_merge_by_player_and_a_repeat_counts_once(moderator):
    ada, bob, cy = Person().as_guest("Ada"), Person().as_guest("Bob"), Person()
    entry, game = ada.saved_streak(1, "Ada"), ada.game_with(bob)
    ada.api("reports", game=game, seat=1)
    for reporter in (bob, bob, cy):
        assert reporter.api("reports", game=game, seat=0).status_code == 200
    cy.api("reports", game=entry.game_id, kind="cheating")

    cases = [(case["player__name"], case["names"], case["cheating"]) for case in queue()]
    assert cases == [("Ada", 2, 1), ("Bob", 1, 0)]
    case = moderator.text(f"/admin/game/player/{ada.player.pk}/change/")
    assert entry.get_absolute_url() in case and f"/g/{game}" in case and "hard wins" in case

    moderator.rule("dismiss", ada.player)
    assert [case["player__name"] for case in queue()] == ["Bob"]
    assert "moderator" not in ada.text("/profile")
    undo_last(moderator)
    assert len(queue()) == 2


def test_only_other_people_can_be_reported():
    ada = Person().as_guest()
    game = ada.saved_streak(1).game_id
    assert error_code(ada.api("reports", game=game)) == "not_allowed"
    for seat, code in ((0, "not_allowed"), (1, "not_found"), (2, "not_found"), (3, "bad_request")):
        assert error_code(ada.api("reports", game=game, seat=seat)) == code
    assert error_code(ada.api("reports", game="nothing")) == "not_found"
    assert not Report.objects.exists()


def test_hiding_an_entry_uncovers_the_next_best_until_it_is_restored(moderator, ada):
    ada.saved_streak(1, "Ada")
    entry = ada.saved_streak(3, "Ada")
    moderator.rule("hide", entry, "Used a solver")

    assert board() == board(period="day") == board(q="ada") == [(1, "Ada", 1)]
    assert Person().get(entry.get_absolute_url()).status_code == 404
    assert "taken this entry down" in moderator.text(entry.get_absolute_url())
    assert "streak of 3 was hidden" in ada.text("/") and "Used a solver" in ada.text("/")
    ada.post("/account/notices", {"last": ada.player.notices.get().pk})
    assert "Used a solver" not in ada.text("/")

    undo_last(moderator)
    assert board() == [(1, "Ada", 3)]
    assert "took this back" in ada.text("/") and "My mistake" in ada.text("/")
    assert "already been undone" in moderator.rule("undo", Ruling.objects.get(kind="hide"))


def test_a_public_profile_leaves_out_what_is_hidden_or_barred(moderator):
    ada = Person().signed_up("Ada")
    kept, hidden = ada.saved_streak(1), ada.saved_streak(7)
    moderator.rule("hide", hidden)
    profile = Person().get(f"/players/{ada.player.pk}")
    assert profile.context["best"] == 1 and hidden.game_id not in profile.content.decode()
    assert kept.game_id in profile.content.decode()
    moderator.rule("bar", ada.player)
    assert kept.game_id not in Person().text(f"/players/{ada.player.pk}")


def test_a_replaced_name_goes_everywhere_and_cannot_just_be_typed_back(moderator, ada):
    game = ada.saved_streak(1, "Ada").game_id
    assert "reserved" in moderator.rule("replace", ada.player, old="Ada", new="Admin")
    moderator.rule("replace", ada.player, old="Ada", new="Polite")
    ada.post("/account", {"name": "ADA"})

    assert board() == [(1, "Polite", 1)]
    assert Person().get(f"/api/games/{game}").json()["seats"][0]["name"] == "Polite"
    undo_last(moderator)
    assert (board(), ada.player.name) == ([(1, "Ada", 1)], "Ada")


def test_replacing_a_name_spares_classmates_and_does_not_lock_an_account_out(moderator):
    tablet, account = Person().as_guest(), Person().signed_up("Rude")
    tablet.saved_streak(2, "Crude"), tablet.saved_streak(1, "Bob")
    moderator.rule("replace", tablet.player, old="Crude", new="Cy")
    moderator.rule("replace", account.player, old="Rude", new="")

    assert (board(), tablet.player.name) == ([(1, "Cy", 2), (2, "Bob", 1)], "Bob")
    shown = Person().logged_in("Rude").player.name
    assert shown != "Rude" and "already has" in form_errors(Person().try_sign_up(shown))


def test_a_barred_player_leaves_the_boards_but_may_play(moderator, ada):
    entry = ada.saved_streak(1, "Ada")
    moderator.rule("bar", ada.player)
    game = ada.ended_streak(2)

    assert board() == [] and Person().get(entry.get_absolute_url()).status_code == 404
    assert "barred" in ada.api("hall-of-fame", game=game, name="Ada").json()["error"]["message"]
    assert ada.api("games", mode="streak").status_code == 200
    undo_last(moderator)
    assert ada.api("hall-of-fame", game=game, name="Ada").json()["rank"] == 1


def test_a_ban_says_why_frees_the_opponent_and_runs_out(moderator, ada, monkeypatch):
    friendly, streak = ada.game_with(Person().as_guest()), ada.running_streak(2)
    moderator.rule("ban", ada.player, "Rude to everyone", length="day")

    refusal = ada.api("games", mode="streak").json()["error"]
    assert refusal["code"] == "banned" and "Time left" in refusal["message"]
    assert "Rude to everyone" in refusal["message"] and refusal["message"] in ada.text("/profile")
    assert Game.objects.get(pk=friendly).status == "aborted"

    later = timezone.now() + timedelta(hours=25)
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    assert ada.api("games", mode="streak").json()["id"] == streak


def test_undoing_one_ban_leaves_another_in_force(moderator, ada):
    moderator.rule("ban", ada.player, "First", length="week")
    moderator.rule("ban", ada.player, "Second", length="for-good")
    assert "for good. Reason: Second" in ada.text("/")
    undo_last(moderator)
    assert (ada.player.is_banned, ada.player.ban_reason) == (True, "First")
    moderator.rule("undo", Ruling.objects.earliest("pk"))
    assert not ada.player.is_banned


def test_a_held_name_is_shown_once_approved_and_not_held_again(moderator, ada):
    ada.post("/account", {"name": "Sexy Prime"})
    moderator.rule("reject", Report.objects.get(), "Not here")
    assert ada.player.name == "Ada" and "was not approved" in ada.text("/")
    undo_last(moderator)
    moderator.rule("approve", Report.objects.get(), "It is mathematics")

    assert ada.player.name == "Sexy Prime" and not queue()
    assert ada.saved_streak(1, "Sexy Prime").name == "Sexy Prime"


def test_a_held_entry_takes_its_name_when_approved(moderator):
    Person().as_guest().saved_streak(1, "Sexy Prime")
    [(_, stand_in, _)] = board()
    moderator.rule("approve", Report.objects.get())
    assert board(q="sexy") == [(1, "Sexy Prime", 1)]
    undo_last(moderator)
    assert board() == [(1, stand_in, 1)] and len(queue()) == 1


def test_ending_a_game_calls_off_a_friendly_but_gives_a_streak_no_way_out(moderator):
    ada, bob = Person().as_guest("Ada"), Person().as_guest("Bob")
    friendly, streak = ada.game_with(bob), ada.running_streak(2)
    overview = moderator.text("/admin/")
    for game in (friendly, streak):
        assert f'href="/g/{game}"' in overview
        assert "Done" in moderator.rule("end", game, "The lesson is over")

    assert bob.get(f"/api/games/{friendly}").json()["aborted"] == "moderator"
    assert "The lesson is over" in bob.text("/")
    assert ada.api("games", mode="streak").json()["streak"] == 0
    assert ada.api("hall-of-fame", game=streak, name="Ada").json()["streak"] == 2
    assert "is over" in moderator.rule("end", friendly)
    assert "cannot be undone" in moderator.rule("undo", Ruling.objects.latest("pk"))


def test_nobody_rewrites_the_log_or_a_score_and_the_log_outlives_the_player(moderator):
    ada = Person().as_guest("Ada")
    entry = ada.saved_streak(1, "Ada")
    moderator.rule("hide", entry, "A reason")
    ruling = Ruling.objects.get()
    Account.objects.update(is_superuser=True)
    for model, key in (("ruling", ruling.pk), ("entry", entry.pk), ("player", ada.player.pk)):
        assert "Ada" in moderator.text(f"/admin/game/{model}/?q=ada")
        assert moderator.post(f"/admin/game/{model}/add/").status_code == 403
        assert moderator.post(f"/admin/game/{model}/{key}/delete/").status_code == 403
        moderator.post(f"/admin/game/{model}/{key}/change/", {"reason": "x", "streak": 9})
    assert moderator.get("/admin/game/game/").status_code == 404
    assert Entry.objects.get().streak == 1
    for rewrite in (ruling.save, ruling.delete, Ruling.objects.update, Ruling.objects.all().delete):
        with pytest.raises(AppendOnlyError):
            rewrite()

    ada.post("/account/delete")
    assert ada.player is None
    assert "A reason" in moderator.text(f"/admin/game/ruling/{ruling.pk}/change/")


def test_the_lists_filter_and_sort_but_do_not_probe(moderator):
    for name, surprise in (("Honest", 0.3), ("Suspect", 12), ("Lucky", 3)):
        Entry.objects.filter(pk=Person().as_guest().saved_streak(1, name).pk).update(
            surprise=surprise
        )
    page = moderator.text("/admin/game/entry/")
    assert page.index("Suspect") < page.index("1 in 1,000") < page.index("Honest")
    assert len(board()) == 3
    for query in ("banned_until__isempty=0", "is_barred__exact=1"):
        assert "Honest" not in moderator.text(f"/admin/game/player/?{query}")
    probe = "/admin/game/player/?account__password__startswith=m"
    assert moderator.get(probe).status_code == 400


def test_the_command_makes_and_unmakes_a_moderator_who_is_no_superuser(monkeypatch):
    def command(*arguments):
        call_command("make_moderator", *arguments, stdout=StringIO())

    with pytest.raises(CommandError, match="No account"):
        command("Mo")
    monkeypatch.setattr("game.management.commands.make_moderator.getpass", lambda _: "my-own-words")
    with pytest.raises(CommandError, match="reserved"):
        command("Admin", "--create")
    command("Mo", "--create")
    mo = Person().logged_in("Mo", "my-own-words")
    assert "Open reports" in mo.text("/admin/") and not Account.objects.get().is_superuser
    command("mo", "--revoke")
    assert mo.get("/admin/", follow=True).status_code == 403


@pytest.mark.parametrize("length", ["hour", "for-good"])
def test_one_undo_lifts_a_ban_that_was_sent_twice_and_it_can_be_given_again(moderator, ada, length):
    for _ in range(2):
        moderator.rule("ban", ada.player, length=length)
    undo_last(moderator)
    assert not ada.player.is_banned
    for again in (length, "week"):
        assert "Done" in moderator.rule("ban", ada.player, length=again)


def test_a_banned_account_may_go_but_its_name_waits_out_the_ban(moderator, monkeypatch):
    ada = Person().signed_up("Ada")
    assert "log is kept" not in ada.text("/account/delete")
    moderator.rule("ban", ada.player, length="day")
    page = ada.text("/account/delete")
    assert "log is kept" in page and "until your ban ends" in page
    ada.post("/account/delete", {"password": PASSWORD})

    assert ada.player is None
    for name in ("Ada", "ADA", "Аdа"):
        assert "already has" in form_errors(ada.try_sign_up(name))
    later = timezone.now() + timedelta(hours=25)
    monkeypatch.setattr("django.utils.timezone.now", lambda: later)
    ada.signed_up("Ada")
