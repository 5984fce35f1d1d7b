"""Challenges, rated terms, house bots and blocks."""

import re

import pytest

from game.accounts.actions.delete import delete_player
from game.accounts.actions.merge import merge_guest
from game.play.actions.reseat import stop_shared_games
from game.sim.house_bots import HOUSE_BOTS
from tests.events.classroom import code_of, ok
from tests.lobby.seeking import draw, make_bot, own_games, seek, send, state
from tests.support.client import worst_move
from tests.support.people import Person

pytestmark = pytest.mark.django_db


def challenge(person, opponent, **options):
    return person.api("games", mode="friend", opponent=opponent, **options)


def test_only_the_challenged_account_can_join(ada, bo):
    bo.running_streak(0)
    game = ok(challenge(ada, "  bO "))
    assert game["challenge"] == {"to": "Bo", "bot": False} and not game["challenges_you"]
    assert [each["id"] for each in own_games(bo) if each["challenges_you"]] == [game["id"]]
    assert own_games(bo)[0]["id"] == game["id"]
    stranger = Person().signed_up("Cy")
    assert code_of(stranger.api(f"games/{game['id']}/join")) == "not_allowed"
    assert code_of(send(stranger, game["id"], "decline")) == "not_seated"

    joined = ok(bo.api(f"games/{game['id']}/join"))
    assert (joined["status"], joined["challenge"]) == ("playing", None)
    assert ok(send(bo, game["id"], "decline"))["status"] == "playing"


def test_either_side_can_decline_twice(ada, bo):
    for person, reason in ((bo, "declined"), (ada, "called_off")):
        game = ok(challenge(ada, "Bo"))["id"]
        assert [ok(send(person, game, "decline"))["aborted"] for _ in range(2)] == [reason] * 2
        assert own_games(ada) == own_games(bo) == []
        assert code_of(bo.api(f"games/{game}/join")) == "game_over"


@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"opponent": "Nobody"}, "not_found"),
        ({"opponent": "ada"}, "bad_request"),
        ({"opponent": " "}, "bad_name"),
        ({"opponent": "Bo", "variant": "three-players"}, "bad_request"),
        ({"opponent": "Bo", "mode": "practice"}, "bad_request"),
        ({"rated": True, "mode": "local"}, "bad_request"),
        ({"rated": True, "variant": "three-players"}, "bad_request"),
        ({"rated": True, "games": 1}, "bad_request"),
        ({"rated": True, "games": 2, "variant": "big"}, "bad_request"),
        ({"mode": "paired"}, "bad_request"),
    ],
)
def test_a_request_that_does_not_fit_is_refused(ada, bo, body, code):
    assert code_of(ada.api("games", **{"mode": "friend", **body})) == code


def test_a_rated_game_is_for_accounts_and_has_no_takebacks(ada, bo):
    assert code_of(Person().api("games", mode="friend", rated=True)) == "not_allowed"
    assert ok(ada.api("games", mode="friend", rated=True, variant="big"))["match"] is None
    game = ok(ada.api("games", mode="friend", rated=True, seat=0))
    assert game["rated"] and game["match"]["games"] == 2
    assert code_of(Person().api(f"games/{game['id']}/join")) == "not_allowed"
    ok(bo.api(f"games/{game['id']}/join"))
    ok(send(ada, game["id"], "move", ply=0, line=[0, 1]))
    assert code_of(send(ada, game["id"], "takeback")) == "not_allowed"


def test_leaving_the_first_game_loses_the_match(ada, bo, wait):
    game = ada.game_with(bo, rated=True)
    draw(game, ada, bo, lines=[(0, 1), (2, 3)])
    wait(61)
    ok(send(ada, game, "ping"))
    ended = ok(send(ada, game, "claim"))
    assert ended["next"] is None
    assert ended["match"] == {"games": 2, "number": 1, "over": True, "winner": 0}


@pytest.mark.parametrize("bot", HOUSE_BOTS.values(), ids=HOUSE_BOTS)
def test_a_house_bot_joins_at_once_and_plays_a_whole_match(ada, bot):
    game = ok(challenge(ada, bot.name.lower(), rated=True, seat=1))
    assert len(game["moves"]) == 1
    while not game["match"]["over"]:
        seat = game["seats"][1 - game["your_seats"][0]]
        assert (seat["name"], seat["kind"], seat["bot"]) == (bot.name, "ai", True)
        line = worst_move(game)[:2]
        game = ok(send(ada, game["id"], "move", ply=len(game["moves"]), line=line))
        game = state(ada, game["next"] or game["id"])
    assert game["match"]["number"] == 2
    assert ok(send(ada, game["id"], "rematch"))["next"]


def test_the_list_of_bots_knows_who_listens(ada, bo, wait):
    make_bot(bo)

    def accounts():
        bots = ok(ada.get("/api/bots"))["bots"]
        house = [bot["rating"] for bot in bots if bot["house"] and bot["online"]]
        assert house == sorted(house) and len(house) == len(HOUSE_BOTS)
        return [(bot["name"], bot["rating"], bot["online"]) for bot in bots if not bot["house"]]

    assert accounts() == [("Bo", 1500, False)]
    game = ok(challenge(ada, "Bo", seat=0))["id"]
    token = ok(bo.api("tokens", label="Bo"))["token"]
    program = Person(headers={"authorization": f"Bearer {token}"})
    assert own_games(program)[0]["challenge"]["bot"]
    assert accounts() == [("Bo", 1500, True)]
    assert [seat["bot"] for seat in ok(bo.api(f"games/{game}/join"))["seats"]] == [False, True]
    wait(16)
    assert accounts() == [("Bo", 1500, False)]


def test_turning_challenges_off_declines_those_that_are_open(ada, bo):
    game = ok(challenge(ada, "Bo"))["id"]
    assert ok(bo.api("me/challenges", challenges=False))["challenges"] is False
    assert state(ada, game)["aborted"] == "declined"
    assert code_of(challenge(ada, "Bo")) == "not_allowed"
    ok(challenge(bo, "Ada"))
    ok(bo.api("me/challenges", challenges=True))
    ok(challenge(ada, "Bo"))


def test_guests_may_challenge_bots_and_only_the_accounts_that_let_them(ada, bo):
    guest = Person().as_guest("Cy")
    assert "no challenges from guests" in challenge(guest, "Ada").json()["error"]["message"]
    ok(challenge(guest, make_bot(bo).player.name))
    assert ok(ada.api("me/challenges", guests=True))["guests"]
    games = [ok(challenge(sender, "Ada"))["id"] for sender in (guest, bo)]
    switches = ok(ada.api("me/challenges", guests=False))
    assert (switches["challenges"], switches["guests"]) == (True, False)
    assert [state(ada, game)["aborted"] for game in games] == ["declined", None]


def test_the_lobby_counts_no_seeker_whom_the_reader_cannot_meet(ada, bo):
    other = Person()
    seek(ada), seek(other), seek(Person(), variant="big")
    ok(bo.api("blocks", name="Ada"))

    def counts(person):
        return {each["variant"]: each["waiting"] for each in ok(person.get("/api/lobby"))["seeks"]}

    assert (counts(bo), counts(other)) == ({"big": 1, "classic": 1}, {"big": 1, "classic": 2})
    ok(other.delete("/api/seeks"))
    [followed] = ok(bo.api("poll", topics=["lobby"]))["messages"]
    assert [each["variant"] for each in followed["state"]["seeks"]] == ["big"]


def test_a_block_stops_challenges_and_rematches_until_it_is_lifted(ada, bo):
    played = ada.resign(ada.game_with(bo))
    ok(send(ada, played, "rematch"))
    waiting = ok(challenge(ada, "Bo"))["id"]
    ok(bo.api("blocks", name="ada"))
    [block] = ok(bo.api("blocks", game=played, seat=0))["blocks"]
    assert state(ada, waiting)["aborted"] == "declined"
    assert own_games(bo) == [] and "rematches" not in ok(bo.get("/api/games"))
    assert state(ada, played)["rematch"] == []
    for refused in (challenge(ada, "Bo"), challenge(bo, "Ada"), send(bo, played, "rematch")):
        assert code_of(refused) == "not_allowed"

    ok(ada.delete(f"/api/blocks/{block['id']}"))
    assert code_of(challenge(ada, "Bo")) == "not_allowed"
    assert ok(bo.delete(f"/api/blocks/{block['id']}"))["blocks"] == []
    ok(challenge(ada, "Bo"))


def test_a_block_ends_takebacks_in_a_running_game_and_withdraws_the_blockers_challenge(ada, bo):
    game, sent = ada.game_with(bo), ok(challenge(bo, "Ada"))["id"]
    draw(game, ada, bo, lines=[(0, 1), (2, 3)])
    ok(send(ada, game, "takeback"))
    ok(bo.api("blocks", name="Ada"))
    assert (state(ada, game)["takeback"], state(bo, sent)["aborted"]) == ([], "called_off")
    ok(send(ada, game, "move", ply=2, line=[0, 2]))
    assert [code_of(send(each, game, "takeback")) for each in (ada, bo)] == ["not_allowed"] * 2


def test_a_sender_has_one_open_challenge_to_a_player(ada, bo):
    [first] = {ok(challenge(ada, "Bo", key=key))["id"] for key in "abc"}
    other = ok(challenge(Person().signed_up("Cy"), "Bo"))["id"]
    second = ok(challenge(ada, "Bo", variant="big"))["id"]
    assert ok(challenge(ada, "Bo", key="a"))["id"] == first
    assert {game["id"] for game in own_games(bo)} == {other, second}
    assert state(ada, first)["aborted"] == "called_off"


@pytest.mark.parametrize(
    ("body", "seconds"),
    [
        ({}, 120),
        ({"opponent": "Bo", "variant": "big"}, 300),
        ({"clock": {"seconds": 60}}, 60),
        ({"opponent": "Tally Bot"}, None),
    ],
)
def test_a_rated_game_between_people_always_has_a_clock(ada, bo, body, seconds):
    clock = ok(ada.api("games", mode="friend", rated=True, **body))["clock"]
    assert (clock and clock["seconds"]) == seconds


def test_nobody_blocks_themselves_or_an_empty_seat(ada):
    game = ok(ada.api("games", mode="friend", seat=0))["id"]
    for seat in range(3):
        assert code_of(ada.api("blocks", game=game, seat=seat)) == "bad_request"


@pytest.mark.parametrize("remove", [delete_player, lambda player: stop_shared_games(player.pk)])
def test_a_challenge_ends_when_its_invitee_is_deleted_or_banned(ada, bo, remove):
    game = ok(challenge(ada, "Bo"))["id"]
    remove(bo.player)
    assert state(ada, game)["aborted"] == "declined"


def test_a_merge_leaves_no_challenge_to_oneself(ada):
    guest = Person()
    ok(ada.api("me/challenges", guests=True))
    game = ok(challenge(guest, "Ada"))["id"]
    merge_guest(guest.player, ada.player)
    assert state(ada, game)["status"] == "aborted"


def test_a_review_names_a_house_bot(ada):
    game = ok(challenge(ada, "Tally Bot", seat=0))
    ok(send(ada, game["id"], "move", ply=0, line=[0, 1]))
    page = ada.text(f"/g/{ada.resign(game['id'])}/review")
    assert re.search(r"Blue was played by \W*Tally Bot", page)
