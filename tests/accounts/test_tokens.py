"""Tokens and bot accounts, without a server."""

import pytest
from django.test import Client

from game.accounts.actions.tokens import MOST_TOKENS
from game.models import Player, Token
from tests.support.client import PASSWORD
from tests.support.people import Person, board, new_moderator

pytestmark = pytest.mark.django_db


def program(token):
    """It has no cookie, and its requests are checked for CSRF as real ones are."""
    return Person(enforce_csrf_checks=True, headers={"authorization": f"Bearer {token}"})


def new_token(person, label="Bot"):
    return person.api("tokens", label=label).json()


def refusal(response):
    return response.status_code, response.json()["error"]["code"]


def test_a_token_plays_as_its_account_and_is_stored_hashed():
    ada = Person().signed_up("Ada")
    token = new_token(ada)["token"]
    bot = program(token)
    assert bot.get("/api/me").json()["id"] == ada.player.pk
    game = bot.api("games", mode="practice", seat=0).json()["id"]
    moved = bot.api(f"games/{game}/messages", type="move", ply=0, line=[0, 1])
    assert moved.json()["moves"][0] == [0, 1, 0]
    assert "sixdots" not in bot.cookies
    download = ada.text("/account/data")
    assert '"label": "Bot"' in download and Token.objects.get().digest not in download
    for place in (str(Token.objects.values().get()), ada.text("/account/tokens"), download):
        assert token.removeprefix("sixdots_") not in place


@pytest.mark.parametrize("token", ["", "sixdots_nonsense", "é", "a b"])
def test_a_bad_token_is_refused_even_beside_a_good_cookie(token):
    ada = Person().signed_up("Ada")
    response = ada.get("/api/me", headers={"authorization": f"bearer {token}"})
    assert refusal(response) == (401, "bad_token")
    assert response["WWW-Authenticate"].startswith("Bearer")
    assert refusal(program(token).api("games", mode="streak")) == (401, "bad_token")
    assert Player.objects.count() == 1


def test_a_proxys_own_scheme_is_passed_over():
    ada = Person().signed_up("Ada")
    assert ada.get("/api/me", headers={"authorization": "Basic YTpi"}).json()["name"] == "Ada"


def test_a_token_cannot_change_the_account_or_moderate():
    moderator = new_moderator()
    made = new_token(moderator)
    bot = program(made["token"])
    for response in (
        bot.api("tokens", label="Another"),
        bot.delete(f"/api/tokens/{made['id']}"),
        bot.api("me/bot"),
        bot.api("me/name", name="Other"),
    ):
        assert refusal(response) == (403, "not_allowed")
    for page in ("/admin/", "/account/tokens", "/account/password", "/account/email"):
        assert bot.get(page).status_code == 302
    for page in ("/account/data", "/account/delete"):
        assert bot.get(page).status_code == 404
    assert Token.objects.count() == 1


def test_only_an_account_makes_tokens_and_only_its_owner_revokes_one():
    for visitor in (Person(), Person().as_guest()):
        assert refusal(visitor.api("tokens", label="Bot")) == (403, "not_allowed")
    ada = Person().signed_up("Ada")
    made, kept = new_token(ada), new_token(ada)
    path = f"/api/tokens/{made['id']}"
    assert refusal(Person().signed_up("Bob").delete(path)) == (404, "not_found")
    assert refusal(ada.delete(f"/api/tokens/{10**30}")) == (404, "not_found")
    assert ada.delete(path).status_code == 200
    assert refusal(program(made["token"]).get("/api/me")) == (401, "bad_token")
    assert program(kept["token"]).get("/api/me").status_code == 200


def test_labels_and_the_number_of_tokens_are_limited():
    ada = Person().signed_up("Ada")
    for label in ("", " \0 ", "x" * 41):
        assert refusal(ada.api("tokens", label=label)) == (400, "bad_request")
    for _ in range(MOST_TOKENS):
        new_token(ada, " My\n<b>bot\ud800")
    assert "My &lt;b&gt;bot" in ada.text("/account/tokens")
    assert refusal(ada.api("tokens", label="More")) == (403, "not_allowed")


def test_a_new_password_revokes_tokens_and_logging_out_does_not():
    ada = Person().signed_up("Ada")
    bot = program(new_token(ada)["token"])
    ada.post("/logout")
    assert bot.get("/api/me").status_code == 200
    new = {"password1": "hexagons-forever", "password2": "hexagons-forever"}
    ada.logged_in("Ada").post("/account/password", {"oldpassword": PASSWORD, **new})
    assert refusal(bot.get("/api/me")) == (401, "bad_token")


def test_the_form_shows_a_token_once_and_a_repeat_makes_no_other():
    ada = Person().signed_up("Ada")
    shown = ada.post("/account/tokens", {"label": "Bot"})
    assert "no-store" in shown["Cache-Control"]
    assert program(shown.context["secret"]).get("/api/me").json()["name"] == "Ada"
    assert "revoke it first" in ada.post("/account/tokens", {"label": "Bot "}).context["problem"]
    form = {"token": Token.objects.get().pk}
    assert [ada.post("/account/tokens/revoke", form).status_code for _ in range(2)] == [302, 302]
    assert not Token.objects.exists()


def test_only_an_account_without_games_becomes_a_bot():
    played = Person().signed_up("Ada")
    played.api("games", mode="local")
    for person in (played, Person().as_guest(), new_moderator()):
        assert refusal(person.api("me/bot")) == (403, "not_allowed")
    robo = Person().signed_up("Robo")
    assert robo.get("/api/me").json()["bot"] is False
    assert robo.api("me/bot").json()["bot"] is True
    robo.api("games", mode="local")
    assert robo.api("me/bot").json()["bot"] is True
    assert "bot-badge" in Client().get(f"/players/{robo.player.pk}").content.decode()


def test_a_bot_stays_out_of_the_hall_of_fame():
    robo = Person().signed_up("Robo")
    robo.post("/account/bot")
    game = robo.ended_streak(2)
    assert robo.get(f"/api/games/{game}/streak").json()["placing"] == "hidden"
    assert refusal(robo.api("hall-of-fame", game=game)) == (403, "not_allowed")

    guest = Person().as_guest("Robo")
    guest.saved_streak(1, "Robo")
    guest.logged_in("Robo").post("/account/bring", {"answer": "yes"})
    assert not robo.player.entries.exists() and board() == [(1, "Robo", 1)]
