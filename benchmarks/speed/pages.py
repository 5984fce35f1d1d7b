"""The pages in Chromium, with its processor slowed."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from itertools import pairwise
from pathlib import Path
from random import Random
from statistics import median
from typing import Any

from playwright.async_api import Browser, BrowserContext, CDPSession, Page, async_playwright

from benchmarks.speed.events import PUPILS, Event, play_like_pupils
from benchmarks.speed.rig import ALL_CORES, children_on, report, serving, serving_checkout
from benchmarks.speed.sites import Player
from game.sim.opponents import counting_candidates
from game.sim.position import Position
from game.sim.variants import BIG
from tests.support.chromium import launch_options

_NETWORK = {
    "offline": False,
    "latency": 150,
    "downloadThroughput": 200_000,
    "uploadThroughput": 93_750,
}
_CPU_SLOWDOWN = 4
_LOADS = 7
_LATE_LINES = 130
_DRAG_STEPS = 300

_Load = tuple[float, int, float, float]
"""Kilobytes, requests, milliseconds until playable, and layout shift."""

_WATCH_LOAD = """
window.shift = 0;
new PerformanceObserver((list) => { for (const each of list.getEntries()) shift += each.value; })
  .observe({ type: "layout-shift", buffered: true });
window.playable = new Promise((done) => {
  const look = () => document.querySelector(".board.active")
    ? requestAnimationFrame(() => done(performance.now())) : requestAnimationFrame(look);
  look();
});
"""
_WATCH_FRAMES = """() => {
  window.frameTimes = [];
  const note = (time) => { frameTimes.push(time); requestAnimationFrame(note); };
  requestAnimationFrame(note);
}"""


@asynccontextmanager
async def _chromium() -> AsyncIterator[Browser]:
    with children_on(*ALL_CORES):
        async with async_playwright() as playwright:
            yield await playwright.chromium.launch(**launch_options(full=True))


async def _phone(browser: Browser) -> BrowserContext:
    return await browser.new_context(
        viewport={"width": 360, "height": 640},
        device_scale_factor=2,
        is_mobile=True,
        has_touch=True,
    )


async def _slow_tab(phone: BrowserContext) -> tuple[Page, CDPSession]:
    page = await phone.new_page()
    device = await phone.new_cdp_session(page)
    await device.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
    return page, device


async def _load(phone: BrowserContext, url: str) -> tuple[Page, _Load]:
    page, device = await _slow_tab(phone)
    sizes: list[float] = []
    device.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    await device.send("Network.enable")
    await device.send("Network.emulateNetworkConditions", _NETWORK)
    # A worker that is left from an earlier visit has to start again.
    await device.send("ServiceWorker.enable")
    await device.send("ServiceWorker.stopAllWorkers")
    await page.add_init_script(_WATCH_LOAD)
    await page.goto(url, wait_until="networkidle")
    size, requests = sum(sizes) / 1000, len(sizes)
    playable, shift = await page.evaluate("playable"), await page.evaluate("shift")
    # Neither the shell, nor a page that went round the slow line.
    assert await page.locator("#streak").count()
    arrival = await page.evaluate("performance.getEntriesByType('navigation')[0].responseEnd")
    assert arrival >= _NETWORK["latency"]
    return page, (size, requests, playable, shift)


async def _two_visits(browser: Browser, url: str, *, has_worker: bool) -> tuple[_Load, _Load]:
    phone = await _phone(browser)
    page, first = await _load(phone, url)
    if has_worker:
        await page.evaluate("navigator.serviceWorker.ready.then(() => {})")
    await page.close()
    _, second = await _load(phone, url)
    await phone.close()
    return first, second


def _report_loads(name: str, loads: list[_Load]) -> float:
    sizes, requests, times, shifts = zip(*loads, strict=True)
    report(
        name,
        f"{max(sizes):.1f} KB in {max(requests)} requests, playable at {median(times):,.0f} ms "
        f"({min(times):,.0f} to {max(times):,.0f}), layout shift {max(shifts):.4f}",
    )
    return float(median(times))


async def first_page(other: Path | None = None) -> None:
    """With another checkout, the two are loaded in turns."""
    with ExitStack() as stack:
        urls = [stack.enter_context(serving()).url]
        if other:
            urls.append(stack.enter_context(serving_checkout(other)).url)
        async with _chromium() as browser:
            turns = [
                [await _two_visits(browser, url, has_worker=url == urls[0]) for url in urls]
                for _ in range(1 + _LOADS)
            ]
    # The first turn has each server compile its templates and compress its files.
    ours = _report_loads("The first page", [turn[0][0] for turn in turns[1:]])
    again = _report_loads("A return visit", [turn[0][1] for turn in turns[1:]])
    report("A return visit's time", f"{again / ours:.2f}x the first one's")
    if other:
        theirs = _report_loads("The other's first page", [turn[1][0] for turn in turns[1:]])
        report("Time until playable", f"{ours / theirs:.2f}x the other")


async def _open_as(player: Player, page: Page, path: str) -> None:
    cookie: Any = {"name": "sixdots", "value": player.http.cookies["sixdots"], "url": player.url}
    await page.context.add_cookies([cookie])
    await page.goto(player.url + path, wait_until="networkidle")


def _smoothness(frames: list[float]) -> str:
    gaps = [later - earlier for earlier, later in pairwise(frames)]
    rate, missed = 1000 * len(gaps) / sum(gaps), sum(gap > 25 for gap in gaps)
    return f"{rate:.1f} frames/s, {missed} of {len(gaps)} late, longest {max(gaps):.0f} ms"


async def wall() -> None:
    """On a projector, while each game of a full class gets a move about every second."""
    with serving() as server:
        event = await Event.gather(server.url, "class", PUPILS)
        async with _chromium() as browser:
            page = await browser.new_page(viewport={"width": 1920, "height": 1080})
            await _open_as(event.host, page, f"/j/{event.code}")
            await event.start()
            tables = await event.open_tables()
            await page.locator(".wall .game-card").nth(len(tables) - 1).wait_for()
            device = await page.context.new_cdp_session(page)
            await device.send("Emulation.setCPUThrottlingRate", {"rate": _CPU_SLOWDOWN})
            await page.evaluate(_WATCH_FRAMES)
            await play_like_pupils(tables, Random(0))
            frames = await page.evaluate("frameTimes")
    report(f"The wall of {len(tables)} boards", _smoothness(frames))


async def dragging() -> None:
    position, rng = Position.start(BIG), Random(0)
    while position.ply < _LATE_LINES:
        position = position.play(*rng.choice(counting_candidates(position)))
    with serving() as server:
        player = Player(server.url)
        state = await player.post(
            "/api/games", mode="practice", variant="big", seat=0, moves=position.moves
        )
        # The server gets its search ready when it first meets this board.
        await asyncio.sleep(15)
        async with _chromium() as browser:
            page, device = await _slow_tab(await _phone(browser))
            await _open_as(player, page, f"/g/{state['id']}")
            frames = await _drag_round_the_board(page, device)
    report("Dragging on a late 18-dot board", _smoothness(frames))


async def _drag_round_the_board(page: Page, device: CDPSession) -> list[float]:
    centres = await page.evaluate(
        """[...document.querySelectorAll(".dot")].map((dot) => dot.getBoundingClientRect())
           .map((box) => [box.x + box.width / 2, box.y + box.height / 2])"""
    )

    async def touch(kind: str, x: float, y: float) -> None:
        await device.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y}]}
        )

    await touch("touchStart", *centres[0])
    await asyncio.sleep(0.5)
    await page.evaluate(_WATCH_FRAMES)
    async with asyncio.TaskGroup() as touches:
        for step in range(_DRAG_STEPS):
            # Back and forth across the board, snapping to a different dot at each end.
            leg, part = divmod(step, 15)
            start, end = (centres[7 * each % len(centres)] for each in (leg, leg + 1))
            point = (a + (b - a) * part / 15 for a, b in zip(start, end, strict=True))
            touches.create_task(touch("touchMove", *point))
            await asyncio.sleep(1 / 60)
    frames: list[float] = await page.evaluate("frameTimes")
    # Afterwards, since the first locator runs Playwright's own script in the page for a while.
    assert await page.locator(".dot.held").count() == 1
    return frames
