"""Every page that a player or a teacher sees, with something on it.

The people have Arabic names, so any Latin word on a page is the site's own.
"""

import secrets

from django.urls import URLResolver, get_resolver

from tests.learn.games import SWINGS, moves_of, play_alone
from tests.support.browser import PHONE, dot
from tests.support.client import PASSWORD, friend_game, sign_up, submit
from tests.support.playing import CLOSING, take_turns

_NOT_PAGES = ("admin", "api", "healthz", "metrics", "language", "account/data")


def fixed_paths(patterns=None, prefix=""):
    """The routes with no variable part, so that a new page joins the tour by itself."""
    for pattern in patterns or get_resolver().url_patterns:
        route = prefix + str(pattern.pattern)
        if route.startswith(_NOT_PAGES) or "<" in route or "." in route:
            continue
        if isinstance(pattern, URLResolver):
            yield from fixed_paths(pattern.url_patterns, route)
        else:
            yield f"/{route}"


class Tour:
    """Iterating gives each stop's name, with the page as it stands there."""

    def __init__(self, open_page, visit, server, language, device=PHONE, **options):
        self.open_page, self.visit, self.server = open_page, visit, server
        self.language, self.device, self.options = language, device, options

    def __iter__(self):
        players = (self.newcomer, self.regular, self.friends, self.learner)
        for part in (*players, self.lasting_class, self.homework, self.classroom, self.rounds):
            for name, page in part():
                page.wait_for_load_state("networkidle")
                yield name, page
            for context in page.context.browser.contexts:
                for each in context.pages:
                    each.close()

    def person(self, name=None):
        client = self.visit(self.server)
        client.http.headers["Accept-Language"] = self.language
        return sign_up(client, f"{name} {secrets.randbelow(10**6)}") if name else client

    def open(self, client, path=None):
        return self.open_page(
            path,
            self.device,
            client=client,
            locale=self.language,
            expected_errors=["status of 40"],
            **self.options,
        )

    def walk(self, page, paths):
        for path in paths:
            # What leads elsewhere, or takes only a form, is no page of its own.
            if page.request.get(path, max_redirects=0).status not in (302, 405):
                page.goto(path)
                yield path, page

    def newcomer(self):
        page = self.open(self.person(), "/")
        yield "first page", page
        page.locator("[data-opens=ways]").click()
        yield "ways to play", page
        page.keyboard.press("Escape")
        page.locator("[data-opens=menu]").click()
        page.locator("#menu summary").click()
        yield "menu", page
        yield from self.walk(page, ["/login", "/account", "/nowhere", "/join?code=222222"])
        page.goto("/signup")
        for field, text in (("username", "سلمى"), ("password1", "1234"), ("password2", "1234")):
            page.locator(f"main [name={field}]").fill(text)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        yield "a weak password", page

    def regular(self):
        player = self.person("ليلى")
        entry = player.post("/api/hall-of-fame", {"game": player.end_streak(1)["id"]}).json()
        unsaved = player.end_streak(1)["id"]
        player.create("friend", clock={"days": 14})
        page = self.open(player, f"/g/{unsaved}")
        yield "a streak's end", page
        yield from self.walk(page, [entry["url"], *fixed_paths()])
        page.goto(f"/g/{player.create('practice')['id']}")
        page.locator("[data-tool=hint]").click()
        yield "a hint", page
        for variant in ("three-players", "shared-colours"):
            page.goto(f"/g/{player.create('local', variant=variant)['id']}")
            yield variant, page

    def friends(self):
        host, guest = self.person("عمر"), self.person("هدى")
        clock = {"seconds": 300, "increment": 3}
        invitation = f"/g/{host.create('friend', clock=clock, games=2)['id']}"
        page, other = self.open(host, invitation), self.open(guest, invitation)
        yield "inviting", page
        yield "invited", other
        other.close()
        sockets = friend_game(host, guest, clock=clock)
        game = f"/g/{sockets[0].state['id']}"
        page.goto(game)
        take_turns(*sockets, CLOSING[:4])
        page.locator(".board.active").wait_for()
        dot(page, 0).click()
        yield "a friend game", page
        page.locator("[data-tool=resign]").click()
        yield "resigning", page
        page.keyboard.press("Escape")
        dot(page, 2).click()
        page.locator("#result-title").wait_for()
        sockets[1].send("rematch")
        yield "a result", page
        submit(guest, "/account/delete", password=PASSWORD)
        yield from self.walk(page, [f"{game}?replay", f"{game}/review", "/games", "/profile"])

    def learner(self):
        player = self.person()
        page = self.open(player)
        game = play_alone(player, moves_of(SWINGS)).state["id"]
        paths = [f"/g/{game}/review", "/learn/analysis?moves=AB-DE-AC-DF", "/learn/course/rules"]
        yield from self.walk(page, [*paths, "/learn/course/poison", "/learn/lesson"])
        page.goto("/learn/no-draw")
        page.locator("[name=stage][value=proof]").check()
        page.locator("#next").click()
        page.locator("#next").click()
        yield "the proof", page

    def lasting_class(self):
        teacher = self.person("منى")
        group = teacher.post("/api/groups", {"name": "الورد", "pupils": "نور\nزيد"}).json()
        code = teacher.post("/api/events", {"kind": "class", "group": group["id"]}).json()["code"]
        page, path = self.open(teacher), f"/class/{group['id']}"
        parts = ("", "/cards", "/settings", f"/register/{group['pupils'][0]['id']}", "/add")
        yield from self.walk(page, [path + part for part in parts])
        page.locator("#register").fill("الصف ٧\nنور\nهند\nهند")
        page.locator("main .primary").click()
        page.locator(".proposed").wait_for()
        yield "a register's names", page
        yield from self.walk(self.open(self.person()), [f"/j/{code}", f"/j/{code}/names"])

    def homework(self):
        teacher, pupil = self.person("رنا"), self.person()
        group = teacher.post("/api/groups", {"name": "الورد", "pupils": "نور\nزيد"}).json()
        path, [first, _] = f"/class/{group['id']}", group["pupils"]
        body = {"due": "2090-01-15", "question": "لماذا؟"}
        win, question = (
            teacher.post(f"/api/groups/{group['id']}/tasks", {**body, "kind": kind}).json()["url"]
            for kind in ("win", "question")
        )
        assert pupil.post("/api/cards", {"card": first["card"]}).ok
        assert pupil.post(f"/api{question}/answer", {"answer": "لأن"}).ok
        yield from self.walk(self.open(pupil), ["/homework", win, question])
        paths = [f"{path}/homework", f"{path}/progress", f"{path}/progress/{first['id']}"]
        yield from self.walk(self.open(teacher), [*paths, f"{question}/work"])

    def classroom(self):
        for kind in ("class", "arena"):
            teacher, pupils = self.person(), [self.person() for _ in range(2)]
            for pupil in pupils:
                pupil.post("/api/me")
            code = teacher.post("/api/events", {"kind": kind}).json()["code"]
            wall, desk = self.open(teacher, f"/j/{code}/wall"), self.open(pupils[0], f"/j/{code}")
            yield f"{kind}: the door", desk
            for pupil, name in zip(pupils, ("نور", "زيد"), strict=True):
                assert pupil.post(f"/api/events/{code}/join", {"name": name}).ok
                assert pupil.post(f"/api/events/{code}/ready", {"ready": True}).ok
            desk.close()
            desk = self.open(pupils[0], f"/j/{code}")
            rival = self.open(pupils[1], f"/j/{code}")
            yield f"{kind}: joined", desk
            yield f"{kind}: the wall", wall
            wall.locator("#start").click()
            desk.wait_for_url("**/g/*")
            rival.close()
            yield f"{kind}: a game", desk
            wall.locator(".game-card").wait_for()
            yield f"{kind}: the wall in play", wall
            wall.locator("[data-dialog=options-dialog]").click()
            yield f"{kind}: options", wall
            desk.close()
            assert teacher.post(f"/api/events/{code}/control", {"do": "end"}).ok
            yield from self.walk(wall, [f"/j/{code}/wall", f"/j/{code}/results"])

    def rounds(self):
        for name in ("knock-out", "all-play-all"):
            host, players = self.person(), [self.person() for _ in range(3)]
            body = {"kind": "tournament", "format": name, "seeding": "host", "clock": {"days": 3}}
            code = host.post("/api/events", body).json()["code"]
            for player, called in zip(players, ("نور", "زيد", "هند"), strict=True):
                assert player.post(f"/api/events/{code}/join", {"name": called}).ok
            wall, desk = self.open(host, f"/j/{code}/wall"), self.open(players[1], f"/j/{code}")
            wall.locator("#open-seeds").click()
            yield f"{name}: seeds", wall
            wall.keyboard.press("Escape")
            wall.locator("#start").click()
            desk.locator("#own-game").wait_for()
            yield f"{name}: playing", desk
            wall.locator("#chart .live").first.click()
            wall.locator("#result-summary").click()
            yield f"{name}: a pairing", wall
            assert host.post(f"/api/events/{code}/control", {"do": "end"}).ok
            yield from self.walk(wall, [f"/j/{code}/results"])
