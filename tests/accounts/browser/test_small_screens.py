"""The people pages on the narrowest phone, with text at twice the size too."""

import pytest

from tests.support.browser import PHONE
from tests.support.client import sign_up, submit

NARROW = {**PHONE, "viewport": {"width": 320, "height": 568}}
_OUTSIDE = """[...document.querySelectorAll("main *")]
    .filter((each) => each.getBoundingClientRect().right > 321).map((each) => each.outerHTML)"""


@pytest.mark.parametrize("text_size", [16, 32])
def test_a_banned_players_pages_fit_and_no_notice_hides_another(
    open_page, visit, server, text_size
):
    name = f"{'W' * 38}{text_size}"
    player, moderator = sign_up(visit(), name), sign_up(visit(), f"Mo Narrow {text_size}")
    entry = player.post("/api/hall-of-fame", {"game": player.end_streak(1)["id"]}).json()
    server.manage("make_moderator", f"Mo Narrow {text_size}")
    number = player.get("/api/me").json()["id"]
    submit(moderator, "/admin/rule/ban", target=number, length="hour", reason="Rude")
    submit(moderator, "/admin/rule/replace", target=number, old=name, new=name[1:], reason="Long")

    page = open_page(None, NARROW, client=player)
    sizes = {"fontSizes": {"standard": text_size}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    for path in ("/profile", "/account", "/account/delete", "/hall-of-fame", entry["url"], "/"):
        page.goto(path)
        assert (
            page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{text_size}px"
        )
        ban, ruling, *_ = (each.bounding_box() for each in page.locator(".notice").all())
        assert ban["y"] + ban["height"] <= ruling["y"], path
        if path != "/":
            assert page.evaluate(_OUTSIDE) == [], path
            assert page.locator("main bdi:not([translate=no])").count() == 0, path
