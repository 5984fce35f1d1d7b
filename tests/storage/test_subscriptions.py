"""A restore keeps the site's push key and its subscriptions, but none that has ended since."""

from game.models import PushKey, PushSubscription
from tests.support.people import Person


def test_only_those_that_still_stood_come_back(back_up, restore, push_service, settings):
    settings.PUSH_ORIGINS = [push_service.origin]
    kept, switched_off, set_aside = (Person().as_guest() for _ in range(3))
    logged_out, key = Person().signed_up("Ada"), kept.get("/api/push").json()
    for person in (kept, switched_off, set_aside, logged_out):
        assert person.api("push", **push_service.new_device().subscription).status_code == 200
    backup = back_up()
    switched_off.delete("/api/push")
    set_aside.logged_in("Ada")
    logged_out.post("/logout")
    PushKey.objects.all().delete()

    assert "ended notifications: 3" in restore(backup)
    assert PushSubscription.objects.get().player == kept.player
    assert kept.get("/api/push").json() == key
