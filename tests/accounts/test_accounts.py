import re

import pytest
from django.core import mail

from game.accounts.queries.records import record_of
from game.models import Account, Entry, Game, Player, Standing
from game.play.queries.games import games_of
from game.play.queries.streaks import running_streak
from tests.support.client import PASSWORD
from tests.support.people import (
    Person,
    board,
    form_errors,
    new_moderator,
    path_in,
    send_mail_due_in,
)

pytestmark = pytest.mark.django_db

NEW_PASSWORD = {"password1": "hexagons-forever", "password2": "hexagons-forever"}


def bring(person, answer="yes"):
    assert person.post("/account/bring", {"answer": answer}).status_code == 302


def test_looking_around_makes_no_player():
    for path in ("/hall-of-fame", "/profile", "/account", "/login", "/signup", "/account/reset"):
        Person().text(path)
    assert Person().get("/account/data").status_code == 404
    assert not Player.objects.exists()


def test_a_guest_who_signs_up_keeps_everything_under_a_new_cookie():
    ada = Person().as_guest()
    ada.saved_streak(2, "A"), ada.saved_streak(1, "B")
    game, cookie = ada.running_streak(3), ada.cookies["sixdots"].value
    ada.signed_up("Ada")

    assert ada.cookies["sixdots"].value != cookie
    assert list(ada.player.logins.values_list("pk", flat=True)) == [ada.cookies["sixdots"].value]
    assert board() == [(1, "Ada", 2)]
    state = Person().logged_in("Ada").api("games", mode="streak").json()
    assert (state["id"], state["streak"], state["seats"][0]["account"]) == (game, 3, True)


@pytest.mark.parametrize("password", ["short", "password123", "31415926535", "x" * 257])
def test_a_poor_password_is_refused(password):
    assert form_errors(Person().try_sign_up("Ada", password))
    assert not Account.objects.exists()


def test_a_guest_who_logs_in_is_asked_and_may_bring_their_games():
    Person().signed_up("Ada").saved_streak(1)
    tablet = Person().as_guest()
    tablet.saved_streak(2, "Someone")
    game = tablet.running_streak(1)

    assert tablet.try_log_in("Ada").url == "/account/bring?next=%2Fprofile"
    assert board() == [(1, "Someone", 2), (2, "Ada", 1)]
    bring(tablet)
    assert board() == [(1, "Ada", 2)]
    assert running_streak(tablet.player.pk).id == game
    assert Player.objects.count() == 1


def test_a_guest_who_is_left_out_gets_the_device_back_at_logout():
    Person().signed_up("Ada")
    tablet = Person().as_guest("Bob")
    game = tablet.running_streak(2)
    bring(tablet.logged_in("Ada"), "no")
    assert running_streak(tablet.player.pk) is None

    tablet.post("/logout")
    assert (tablet.player.name, running_streak(tablet.player.pk).id) == ("Bob", game)


@pytest.mark.parametrize(("own_wins", "guest_wins"), [(3, 1), (1, 3), (2, 2), (2, 0), (0, 2)])
def test_of_two_running_streaks_the_shorter_is_lost_and_the_other_is_untouched(
    own_wins, guest_wins
):
    own = Person().signed_up("Ada").running_streak(own_wins)
    tablet = Person().as_guest()
    guests = tablet.running_streak(guest_wins)
    assert "will end as a loss" in tablet.logged_in("Ada").text("/account/bring")
    bring(tablet)

    kept, ended = (guests, own) if guest_wins > own_wins else (own, guests)
    state = tablet.api("games", mode="streak").json()
    assert (state["id"], state["streak"]) == (kept, max(own_wins, guest_wins))
    assert tablet.get(f"/api/games/{ended}").json()["result"]["loser"] == 0
    saved = tablet.api("hall-of-fame", game=ended)
    assert (saved.status_code == 200) == (min(own_wins, guest_wins) > 0)


def test_a_merge_never_gives_one_player_both_seats_of_a_friend_game():
    ada, tablet, bob = Person().signed_up("Ada"), Person().as_guest(), Person().as_guest()
    shared, other = ada.game_with(tablet), tablet.game_with(bob)
    revision = Game.objects.get(pk=other).revision
    bring(tablet.logged_in("Ada"))

    state = ada.get(f"/api/games/{shared}").json()
    assert (state["your_seats"], state["result"]["loser"]) == ([0], 1)
    state = ada.get(f"/api/games/{other}").json()
    assert (state["your_seats"], state["status"]) == ([0], "playing")
    assert state["revision"] > revision


def test_a_merge_sheds_no_sanction():
    moderator = new_moderator()
    Person().signed_up("Ada")
    barred, hidden = Person().as_guest(), Person().as_guest()
    barred.saved_streak(3)
    moderator.rule("bar", barred.player)
    moderator.rule("hide", hidden.saved_streak(2))
    bring(hidden.logged_in("Ada"))
    assert board() == []
    moderator.rule("undo", hidden.player.notices.get().ruling)
    assert board() == [(1, "Ada", 2)]

    assert "your account is taken off too" in barred.logged_in("Ada").text("/account/bring")
    bring(barred)
    assert board() == []
    moderator.rule("undo", barred.player.notices.get(ruling__kind="bar").ruling)
    assert board() == [(1, "Ada", 3)]


def test_changing_the_password_logs_out_every_other_device():
    laptop = Person().signed_up("Ada")
    phone = Person().logged_in("Ada")
    wrong = laptop.post("/account/password", {"oldpassword": "guess", **NEW_PASSWORD})
    assert "not your password" in form_errors(wrong) and phone.player

    laptop.post("/account/password", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert phone.player is None
    assert "Change password" in laptop.text("/account")
    assert "do not match" in form_errors(Person().try_log_in("Ada"))
    assert Person().logged_in("Ada", "hexagons-forever").player == laptop.player


@pytest.mark.parametrize(
    ("old", "new", "again"),
    [
        (PASSWORD, PASSWORD, "hexagons-forever"),
        ("", PASSWORD, "hexagons-forever"),
        ("hexagons-forever", PASSWORD, PASSWORD),
        (PASSWORD, PASSWORD, PASSWORD),
    ],
)
def test_the_current_password_in_the_wrong_box_changes_nothing_and_says_so(old, new, again):
    laptop, phone = Person().signed_up("Ada"), Person().logged_in("Ada")
    form = {"oldpassword": old, "password1": new, "password2": again}
    page = laptop.post("/account/password", {"account": laptop.player.account_id, **form})
    assert form_errors(page) and "is changed" not in page.text and phone.player


def test_too_many_wrong_passwords_lead_to_a_reset_which_lifts_the_lock(limited):
    Person().signed_up("Ada").with_confirmed_email("ada@example.com")
    ada = Person()
    *_, locked = (ada.try_log_in("Ada", "guess") for _ in range(9))
    assert (locked.status_code, locked["Retry-After"]) == (429, "300")
    assert "Too many wrong passwords. Try again in 5 minutes" in locked.text
    assert 'href="/account/reset"' in locked.text
    assert ada.try_log_in("ADA ").status_code == 429

    ada.post("/account/reset", {"email": "ada@example.com"})
    send_mail_due_in()
    ada.post(path_in(mail.outbox[0].body), NEW_PASSWORD)
    assert Person().logged_in("Ada", "hexagons-forever").player.name == "Ada"


@pytest.mark.parametrize("first_path", ["/api/me", "/account/email", "/profile"])
def test_a_new_secret_key_ends_accounts_logins_and_guests_keep_their_games(settings, first_path):
    laptop, tablet, cy = Person().signed_up("Ada"), Person().as_guest("Bob"), Person().as_guest()
    bobs, cys = tablet.running_streak(1), cy.running_streak(2)
    tablet.logged_in("Ada")
    old_key, settings.SECRET_KEY = settings.SECRET_KEY, "another key"

    assert (laptop.player, tablet.player) == (None, None), "as a socket's handshake finds them"
    laptop.get(first_path), tablet.get(first_path)
    assert laptop.get("/account/data").status_code == 404
    assert laptop.api("tokens", label="bot").status_code == 403
    assert tablet.api("games", mode="streak").json()["id"] == bobs
    assert "Are these games yours?" in cy.try_log_in("Ada", follow=True).text
    cy.post("/logout")
    assert cy.api("games", mode="streak").json()["id"] == cys
    settings.SECRET_KEY = old_key
    assert (laptop.player, tablet.player.name) == (None, "Bob")


def test_a_password_set_by_the_host_logs_out_too_but_other_saves_do_not():
    ada = Person().signed_up("Ada")
    account = Account.objects.get()
    account.save()
    assert ada.player
    account.set_password("chosen-by-the-host")
    account.save()
    assert ada.player is None


@pytest.mark.parametrize("site", ["https://sim.example", ""])
def test_a_reset_link_ignores_the_host_header_and_works_once(settings, site):
    settings.PUBLIC_URL = site
    laptop = Person().signed_up("Ada").with_confirmed_email("Ada@example.com")
    for email in ("ADA@example.com", "nobody@example.com"):
        asked = Person().post("/account/reset", {"email": email}, HTTP_HOST="elsewhere.lan")
        assert asked.url == "/account/reset/sent"
    send_mail_due_in()
    [message] = mail.outbox
    start, path = re.search(r"(\S+)(/account/reset/\S+)", message.body).groups()
    assert start == (site or "http://testserver:80")
    assert "elsewhere" not in message.subject + message.body

    phone = Person()
    phone.post(path, NEW_PASSWORD)
    assert (phone.player.name, laptop.player) == ("Ada", None)
    assert "no longer works" in Person().text(path)


@pytest.mark.parametrize("path", ["/login", "/account/bring", "/account/notices"])
@pytest.mark.parametrize("onward", ["https://elsewhere.example/", "//elsewhere.example"])
def test_nobody_is_sent_on_to_another_site(path, onward):
    ada = Person().signed_up("Ada")
    form = {"login": "Ada", "password": PASSWORD, "next": onward}
    assert (Person() if path == "/login" else ada).post(path, form).url in ("/", "/profile")


def test_the_profile_counts_each_opponent_and_pages_its_games():
    ada, bob, cy = Person().signed_up("Ada"), Person().as_guest("Bob"), Person().as_guest("Cy")
    ada.ended_streak(12), ada.ended_streak(1)
    friendly = [loser.resign(ada.game_with(bob)) for loser in (bob, bob, ada)]
    ada.resign(cy.game_with(ada))
    three = ada.game_with(bob, variant="three-players")
    cy.api(f"games/{three}/join"), cy.resign(three)

    record = record_of(ada.player.pk, games_of(ada.player.pk))
    assert [(score.won, score.lost) for score in record.against_ai.values()] == [(13, 2)]
    scores = [(who.name, score.won, score.lost) for who, score in record.against_friends]
    assert scores == [("Bob", 2, 1), ("Cy", 1, 1)]
    pages = [ada.text(f"/profile?page={page}") for page in (1, 2)]
    assert "oldest first: 12, 1" in pages[0]
    listed = re.findall(r'href="/g/(\w+)\?replay"', "".join(pages))
    assert sorted(listed) == sorted(Game.objects.values_list("pk", flat=True))

    public = bob.text(f"/players/{ada.player.pk}")
    assert "13 won, 2 lost" in public and not any(game in public for game in friendly)
    assert ada.get(f"/players/{bob.player.pk}").status_code == 404


def test_a_record_counts_unaided_games_and_others_see_only_shown_streaks():
    ada = Person().signed_up("Ada")
    ada.saved_streak(1)
    new_moderator().rule("hide", ada.saved_streak(7))
    for marks in ({}, {"is_assisted": True}, {"start_ply": 2}):
        game = ada.resign(ada.api("games", mode="practice", level="hard").json()["id"])
        Game.objects.filter(pk=game).update(
            loser=Game.objects.get(pk=game).kinds.index("a"), **marks
        )

    def scores(person, path):
        rows = person.get(path).context["against_ai"]
        return {label: (score.won, score.lost) for label, score in rows}

    assert scores(ada, "/profile") == {"Streak": (8, 2), "Practice, hard": (1, 0)}
    assert scores(Person(), f"/players/{ada.player.pk}") == {"Streak": (1, 1)}


def test_the_download_holds_ones_own_data_and_no_secret():
    ada, bob = Person().signed_up("Zoë", email="z@example.com"), Person().as_guest("Bob")
    ada.saved_streak(2), ada.game_with(bob), bob.saved_streak(1)
    response = ada.get("/account/data")
    data = response.json()
    assert (data["account"]["name"], data["account"]["email"]) == ("Zoë", "z@example.com")
    assert ([entry["streak"] for entry in data["entries"]], len(data["games"])) == ([2], 4)
    assert Account.objects.get().password not in response.content.decode()
    assert bob.get("/account/data").json()["account"] is None


def test_deleting_an_account_leaves_only_anonymous_seats_in_friends_games():
    ada, bob = Person().signed_up("Ada"), Person().as_guest("Bob")
    phone = Person().logged_in("Ada")
    ada.saved_streak(2), ada.running_streak(1), ada.api("games", mode="local")
    finished, playing = bob.resign(ada.game_with(bob)), ada.game_with(bob)
    bob.api("reports", game=playing, seat=0), ada.api("reports", game=playing, seat=1)
    assert form_errors(ada.post("/account/delete", {"password": "guess"}))
    ada.post("/account/delete", {"password": PASSWORD})

    assert (ada.player, phone.player, board()) == (None, None, [])
    assert not (Account.objects.exists() or Entry.objects.exists() or Standing.objects.exists())
    assert set(Game.objects.values_list("pk", flat=True)) == {finished, playing}
    for game, loser in ((finished, 1), (playing, 0)):
        state = bob.get(f"/api/games/{game}").json()
        assert (state["seats"][0]["name"], state["result"]["loser"]) == ("Anonymous", loser)
    assert "1 won, 1 lost" in bob.text("/profile")
    Person().signed_up("Ada")
