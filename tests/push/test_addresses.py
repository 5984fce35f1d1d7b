"""Where the site would send. Nothing here is stored or sent."""

import pytest

from game.push.addresses import allowed_origin
from sixdots_site.settings import reading


@pytest.mark.parametrize(
    "endpoint",
    [
        "https://fcm.googleapis.com/fcm/send/a-b:APA91_c",
        "https://updates.push.services.mozilla.com/wpush/v2/gAAAA",
        "https://web.push.apple.com/QGx-_",
        "https://wns2-par02p.notify.windows.com/w/?token=BQYAAA%2bx%3d",
        "https://push.example.org:8443/a",
    ],
)
def test_the_browsers_services_and_the_hosts_are_allowed(settings, endpoint):
    settings.PUSH_ORIGINS = ["https://push.example.org:8443"]
    assert allowed_origin(endpoint) == "/".join(endpoint.split("/")[:3])


@pytest.mark.parametrize(
    "endpoint",
    [
        "",
        "http://fcm.googleapis.com/a",
        "https://fcm.googleapis.com:8443/a",
        "https://fcm.googleapis.com",
        "https://storage.googleapis.com/a",
        "https://fcm.googleapis.com.example.org/a",
        "https://fcm.googleapis.com@example.org/a",
        "https://fcm.googleapis.com\\@example.org/a",
        "https://example.org/https://fcm.googleapis.com/a",
        "https://example.org#.push.apple.com/a",
        "https://webpush.apple.com/a",
        "https://web.push.apple.com./a",
        "https://web.push.apple.com/a b",
        "https://web.push.apple.com/a\n",
        "https://web.push.apple.com/é",
        "https://push.example.org/a",
        "http://push.example.org:8443/a",
        "https://push.example.org:84430/a",
        "http://localhost/a",
    ],
)
def test_no_other_is(settings, endpoint):
    settings.PUSH_ORIGINS = ["https://push.example.org:8443"]
    assert allowed_origin(endpoint) is None


def test_the_hosts_list_is_read_as_browsers_write_it(monkeypatch):
    monkeypatch.setenv("ORIGINS", " HTTPS://Push.Example.org:443/, http://[::1]:8080,")
    assert reading.origins("ORIGINS") == ["https://push.example.org", "http://[::1]:8080"]
    for wrong in ("push.example.org", "https://push.example.org/send", "https://*.example.org"):
        monkeypatch.setenv("ORIGINS", wrong)
        with pytest.raises(SystemExit, match=r"ORIGINS .* Write it like"):
            reading.origins("ORIGINS")
