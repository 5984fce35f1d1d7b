"""One address, behind which a copy of the code is upgraded, broken and recalled."""

import shutil
import sys

from playwright.sync_api import expect

from tests.offline.browser.support import (
    FIRST_PAGE,
    draw_against_the_ai,
    expect_shell,
    lines,
    visit_once,
)
from tests.support.browser import draw
from tests.support.networks import wait_for
from tests.support.server import ROOT

# Once a worker has taken the page over and cleared up.
_CONTROLLER_CHANGED = """() => {
  const { controller } = navigator.serviceWorker;
  return controller !== window.firstController && controller.state === "activated";
}"""


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")


def test_an_upgrade_disturbs_no_game_and_a_broken_worker_is_recalled(
    open_page, line, start_server, tmp_path
):
    code = tmp_path / "next"
    for folder in ("game", "frontend", "sixdots_site"):
        shutil.copytree(ROOT / folder, code / folder)
    command = (sys.executable, shutil.copy(ROOT / "manage.py", code))
    page = visit_once(open_page, line)
    playing = page.context.new_page()
    playing.goto("/pass-and-play?offline")
    draw(playing, 0, 1)
    running = []

    def release(**variables):
        """The game in the other tab is never reloaded, or it would forget its first controller."""
        playing.evaluate("void (window.firstController = navigator.serviceWorker.controller)")
        if running:
            running.pop().stop()
        running.append(start_server(command=command, PYTHONPATH=str(code), **variables))
        line.switch_to(running[0])
        page.goto(FIRST_PAGE)
        wait_for(playing, lambda: playing.evaluate(_CONTROLLER_CHANGED))
        assert playing.evaluate("'firstController' in window")

    edit(
        code / "frontend/static/js/pages/game/words.js",
        'gettext("Your turn")',
        'gettext("Your go")',
    )
    edit(code / "frontend/templates/offline/shell.html", "You are offline", "No line")
    release()
    expect(page.locator("#headline")).to_have_text("Your go")
    draw(playing, 2, 3)
    expect(lines(playing)).to_have_count(2)
    line.state = "down"
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")
    page.reload()
    expect_shell(page, "No line")
    page.get_by_label("Easy").check()
    draw_against_the_ai(page)
    expect(page.locator("#headline")).to_have_text("Your go")
    line.state = "up"

    broken = 'Promise.resolve(new Response("Broken"))'
    edit(code / "frontend/static/js/worker/shell.js", "openPage(event, SHELL)", broken)
    release()
    assert len(page.evaluate("caches.keys()")) == 2, "the first release's files are gone"
    page.reload()
    expect(page.locator("body")).to_have_text("Broken")

    release(SIXDOTS_OFFLINE="off")
    page.goto(FIRST_PAGE)
    draw_against_the_ai(page)
    assert page.evaluate("caches.keys()") == []
    draw(playing, 4, 5)
    expect(lines(playing)).to_have_count(3)
