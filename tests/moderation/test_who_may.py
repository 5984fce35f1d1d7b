"""Every action, tried by every kind of visitor."""

from types import SimpleNamespace

import pytest
from django.urls import reverse

from game.models import Account, Entry, Player, Report, Ruling
from tests.support.client import PASSWORD
from tests.support.people import Person, new_moderator

pytestmark = pytest.mark.django_db

VISITORS = ("stranger", "guest", "owner", "moderator", "banned")
RULINGS = ("hide", "replace", "bar", "ban", "approve", "reject", "dismiss", "end", "undo")


@pytest.fixture
def scene():
    """An account with something for each ruling to act on, and the people around it."""
    owner, moderator = Person().signed_up("Ada"), new_moderator()
    guest, banned = Person().as_guest(), Person().signed_up("Banned")
    hidden, entry = owner.saved_streak(1), owner.saved_streak(2)
    unsaved = {person: person.ended_streak(1) for person in (owner, banned)}
    game = owner.game_with(guest)
    owner.post("/account", {"name": "Shithead"})
    guest.api("reports", game=game, seat=0)
    moderator.rule("ban", banned.player, length="for-good")
    moderator.rule("hide", hidden)
    held, player = Report.objects.get(kind="held"), owner.player
    targets = {"hide": entry, "approve": held, "reject": held, "end": game}
    targets["undo"] = Ruling.objects.latest("pk")

    def rule(person, action, **form):
        form = {"old": "Ada", "new": "Eve", "length": "day", **form}
        before = Ruling.objects.count()
        said = person.rule(action, targets.get(action, player), **form)
        return Ruling.objects.count() > before, said

    return SimpleNamespace(stranger=Person(), **locals())


@pytest.mark.parametrize("action", RULINGS)
def test_only_a_moderator_rules_and_only_with_a_reason(scene, action):
    for visitor in ("stranger", "guest", "owner", "banned"):
        assert not scene.rule(getattr(scene, visitor), action)[0]
    for reason in (" ", "x" * 301):
        ruled, said = scene.rule(scene.moderator, action, reason=reason)
        assert not ruled and "Give a reason" in said
    assert scene.moderator.get(f"/admin/rule/{action}").status_code == 405
    assert "Done" not in scene.moderator.rule(action, "9" * 30, length="day")
    assert scene.rule(scene.moderator, action)[0]
    ruling = Ruling.objects.latest("pk")
    assert (ruling.moderator_name, ruling.reason) == ("Mo", "Against the rules")


def test_no_ruling_touches_staff_but_a_superuser_may_clear_their_queue(scene):
    Account.objects.filter(username="Ada").update(is_staff=True)
    for action in RULINGS:
        ruled, said = scene.rule(scene.moderator, action)
        assert not ruled and "cannot act on staff" in said
    # Being staff is not enough to moderate.
    assert scene.owner.get("/admin/", follow=True).status_code == 403
    Account.objects.filter(username="Mo").update(is_superuser=True)
    assert [each for each in RULINGS if scene.rule(scene.moderator, each)[0]] == [
        "approve",
        "dismiss",
    ]


def test_who_sees_which_page(scene):
    everyone, staff = set(VISITORS), {"moderator"}
    players, accounts = everyone - {"stranger"}, everyone - {"stranger", "guest"}
    pages = {
        "/hall-of-fame": everyone,
        f"/players/{scene.player.pk}": everyone,
        scene.entry.get_absolute_url(): everyone,
        scene.hidden.get_absolute_url(): {"owner", "moderator"},
        "/account/data": players,
        "/account/delete": players,
        "/account/email": accounts,
        "/account/password": accounts,
        "/admin/": staff,
        "/admin/game/entry/": staff,
        "/admin/game/player/": staff,
        "/admin/game/ruling/": staff,
        f"/admin/game/player/{scene.player.pk}/change/": staff,
    }
    for path, allowed in pages.items():
        let_in = {each for each in VISITORS if getattr(scene, each).get(path).status_code == 200}
        assert let_in == allowed, path


@pytest.mark.parametrize("visitor", VISITORS)
def test_who_may_save_report_rename_and_delete(scene, visitor):
    person = getattr(scene, visitor)

    def outcome(response):
        return response.json().get("error", {}).get("code", "done")

    unsaved = scene.unsaved.get(person, scene.unsaved[scene.owner])
    outcomes = (
        outcome(person.api("hall-of-fame", game=unsaved, name="Eve")),
        outcome(person.api("reports", game=scene.entry.game_id)),
        outcome(person.api("me/name", name="Eve")),
    )
    assert (
        outcomes
        == {
            "stranger": ("not_owner", "done", "done"),
            "guest": ("not_owner", "done", "done"),
            "owner": ("done", "not_allowed", "not_allowed"),
            "moderator": ("not_owner", "done", "not_allowed"),
            "banned": ("banned", "banned", "banned"),
        }[visitor]
    )
    person.post("/account", {"name": "Grace"})
    assert (person.player.name == "Grace") == (visitor != "banned")

    players = Player.objects.count()
    person.post("/account/delete", {"password": PASSWORD})
    assert (person.player, Player.objects.count()) == (None, players - 1)
    assert Entry.objects.exists() == (visitor != "owner")


def test_a_banned_guest_cannot_sign_up_or_delete_their_way_out(scene):
    scene.moderator.rule("ban", scene.guest.player, length="day")
    assert "banned you" in scene.guest.try_sign_up("Fresh").content.decode()
    assert scene.guest.post("/account/delete").status_code == 403
    scene.guest.logged_in("Ada").post("/logout")
    assert scene.guest.player.is_banned


@pytest.mark.parametrize("action", RULINGS)
def test_a_ruling_that_is_sent_twice_is_made_once_and_is_no_error(scene, action):
    assert scene.rule(scene.moderator, action)[0]
    assert not scene.rule(scene.moderator, action)[0]
    assert scene.moderator.told == ["info"]


def test_the_overview_offers_to_end_only_what_a_moderator_may():
    moderator, ada = new_moderator(), Person().as_guest("Ada")
    for host, buttons in ((moderator, 0), (ada, 1)):
        host.game_with(Person())
        assert host.api("events", kind="arena").status_code == 200
        page = moderator.text(reverse("admin:index"))
        assert (page.count('rule/end"'), page.count('rule/end-event"')) == (buttons, buttons)
