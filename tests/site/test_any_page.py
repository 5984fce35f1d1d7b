"""Every page and form, with awkward text in one place at a time: no 500, and no traceback.

The routes come from the URL configuration, the forms from the pages, and the fields from what each
view reads, so whatever is added is tried too.
"""

import re
from contextlib import contextmanager
from copy import deepcopy
from html.parser import HTMLParser
from urllib.parse import parse_qsl, quote, urlencode, urljoin, urlsplit

import pytest
from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.contrib.admindocs.views import simplify_regex
from django.db import transaction
from django.http import QueryDict
from django.urls import URLResolver, get_resolver, resolve

from game.models import Event, Ruling
from tests.events.classroom import Classroom
from tests.groups.school import School
from tests.support.awkward import OTHERS, helping
from tests.support.client import PASSWORD
from tests.support.people import Person, new_moderator
from tests.support.rated import account, beat

pytestmark = pytest.mark.django_db

FORM = "application/x-www-form-urlencoded"
NEED_A_SERVER = ("api/", "healthz", "metrics")
"""test_schema.py and test_any_header.py ask these."""
PART = re.compile(r"<(?:\w+:)?(\w+)>")


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        elif not f"{prefix}{each.pattern}".startswith(NEED_A_SERVER):
            yield simplify_regex(prefix + str(each.pattern))


class Page(HTMLParser):
    """A page's links, and its forms as someone would fill them in."""

    def __init__(self, path, response):
        super().__init__()
        self.path, self.links, self.forms = path, [], []
        if "html" in response.get("Content-Type", ""):
            self.feed(response.content.decode())

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "a" and given.get("href", "").startswith(("/", "?")):
            self.links.append(urljoin(self.path, given["href"]))
        elif tag == "form":
            self.fields, self.method = {}, given.get("method", "get").lower()
            self._add_form(given.get("action"))
        elif self.forms and given.get("formaction"):
            self._add_form(given["formaction"])
        elif self.forms and given.get("name") not in (None, "csrfmiddlewaretoken"):
            usual = {"password": PASSWORD, "email": "ada@example.org"}.get(given.get("type"), "Eve")
            self.fields.setdefault(given["name"], given.get("value") or usual)
            self._select = given["name"] if tag == "select" else None
        elif tag == "option" and getattr(self, "_select", None):
            self.fields[self._select] = given.get("value", "")

    def _add_form(self, action):
        self.forms.append((self.method, urlsplit(urljoin(self.path, action)).path, self.fields))


class Prober:
    def __init__(self, caplog, monkeypatch):
        self.log, self.faults, self.tried, self.read = caplog, [], set(), set()
        look_up = QueryDict.__getitem__

        def noting(fields, name):
            self.read.add(name)
            return look_up(fields, name)

        monkeypatch.setattr(QueryDict, "__getitem__", noting)

    def send(self, person, method, path, fields=None):
        """Leaves no trace, so that every request meets the same site."""
        self.log.clear()
        text = urlencode(fields or {}, doseq=True)
        with undone(person):
            if method == "post":
                response = person.post(path, text, FORM)
            else:
                response = person.get(path, QUERY_STRING=text)
        failures = [repr(each.exc_info[1]) for each in self.log.records if each.exc_info]
        is_markup = response.get("Content-Type") != "application/json"
        if (
            response.status_code >= 500
            or failures
            or (is_markup and b"<marquee>" in response.content)
        ):
            self.faults.append(f"{method} {path:.70} {text:.150}: {response} {failures!s:.200}")
        return response

    def vary(self, person, method, path, fields):
        """Each field in turn is made awkward, repeated or left out, while the rest stay right."""
        self.read.clear()
        self.send(person, method, path, fields)
        route = path if "/rule/" in path else resolve(path).route
        # Other forms are for a script to read. A staff list takes its query whole.
        sent = fields if method == "post" or path.startswith("/admin/") else ()
        for name in sorted({*sent, *self.read} - {"csrfmiddlewaretoken"}):
            if (method, route, name) not in self.tried:
                self.tried.add((method, route, name))
                others = [*OTHERS, [fields.get(name, "1")] * 990, []]
                for value in helping(route + name, 2, others):
                    self.send(person, method, path, {**fields, name: value})

    def explore(self, person, path):
        page = Page(path, self.send(person, "get", path))
        queries = [urlsplit(link) for link in page.links if "?" in link]
        asked = [("get", each.path, dict(parse_qsl(each.query))) for each in queries]
        for method, target, fields in (("get", path, {}), *page.forms, *asked):
            kind = (method, target, *fields)
            if kind not in self.tried and not target.startswith("/api/"):
                self.tried.add(kind)
                self.vary(person, method, target, fields)


@contextmanager
def undone(person):
    cookies, person.raise_request_exception = deepcopy(person.cookies), False
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
    person.cookies = cookies


@pytest.fixture
def prober(caplog, monkeypatch):
    return Prober(caplog, monkeypatch)


class Site:
    """Real things for the routes to name: a made-up id would never get past the look-up."""

    def __init__(self):
        self.guest, self.moderator = Person().as_guest(), new_moderator()
        self.owner = Person().signed_up("Ada", email="ada@example.org")
        self.owner.api("tokens", label="Bot")
        self.moderator.rule("hide", self.owner.saved_streak(1))
        entry = self.owner.saved_streak(2)
        self.guest.api("reports", game=self.owner.game_with(self.guest), seat=0)
        self.owner.post("/account", {"name": "Shithead"})
        beat(self.owner.player, account("Bob"))
        event = Event.objects.get(code=Classroom("Cy", host=self.owner).code)
        school = School(teacher=self.owner)
        question = {"kind": "question", "question": "<marquee>", "due": "2027-01-15"}
        task = self.owner.api(f"groups/{school.id}/tasks", **question).json()["id"]
        school.seat("Bo Chen").api(f"tasks/{task}/answer", answer="<marquee>")
        School(teacher=self.owner).share_with("Di")
        self.returning = Person().as_guest()
        self.returning.saved_streak(1)
        self.returning.logged_in("Ada")
        self.reset_key = default_token_generator.make_token(self.owner.player.account)
        self.parts = {
            "game_id": entry.game_id,
            "code": event.code,
            "key": event.host_key,
            "group_id": school.id,
            "pupil_id": school.pupils()["Bo Chen"]["id"],
            "task_id": task,
            "number": self.owner.player.pk,
            "object_id": self.owner.player.pk,
            "content_type_id": 1,
            "name": "poison",
            "board_id": "5-avoid-star",
            "app_label": "game",
            "uidb36": user_pk_to_url_str(self.owner.player.account),
        }

    def path(self, route, **other):
        parts = {**self.parts, **other}
        return PART.sub(lambda part: quote(str(parts.get(part[1], 1)), safe=""), route)

    def holder(self, route):
        return self.moderator if route.startswith("/admin") else self.owner


@pytest.fixture
def site():
    return Site()


def test_no_field_of_any_page_or_form_breaks_it(site, prober):
    for route in routes(get_resolver().url_patterns):
        prober.explore(site.holder(route), site.path(route))
        prober.send(site.holder(route), "post", site.path(route))
    stranger = Person()
    reset = f"/account/reset/{site.parts['uidb36']}/{site.reset_key}"
    for path in ("/login", "/signup", "/account/reset", reset, "/admin/login/", "/join"):
        prober.tried.discard(("get", path))
        prober.explore(stranger, path)
    prober.explore(site.returning, "/account/bring")
    for path in ("/login", "/signup", "/logout"):
        for person in (stranger, site.owner):
            for onward in helping(path, 10):
                prober.send(person, "get", path, {"next": onward})
    assert not prober.faults, "\n".join(prober.faults)
    # The forms were found, whether a page shows them at once or only deep in a case.
    assert prober.tried >= {
        ("post", "login", "password"),
        ("post", "account/bring", "answer"),
        ("post", "/admin/rule/ban", "length"),
        ("post", "/admin/rule/approve", "reason"),
        ("get", "hall-of-fame", "q"),
        ("get", "admin/game/entry/", "saved_at__gte"),
    }


def test_no_part_of_any_path_breaks_a_page(site, prober):
    for route in routes(get_resolver().url_patterns):
        for person in (Person(), site.guest):
            prober.send(person, "get", site.path(route))
        for part in PART.findall(route):
            for value in helping(route + part, 2):
                prober.send(site.holder(route), "get", site.path(route, **{part: value}))
    assert not prober.faults, "\n".join(prober.faults)


def test_a_staff_list_takes_only_what_its_page_offers(site, prober):
    for name, query in (
        ("entry", {"saved_at__year": "99999"}),
        ("entry", {"saved_at__gte": "0001-01-01 00:00+23:00"}),
        ("ruling", {"kind__range": "a"}),
        ("ruling", {"q": "a " * 1_500}),
        ("player", {"_to_field": "name"}),
        ("player", {"account__email__startswith": "a"}),
    ):
        assert prober.send(site.moderator, "get", f"/admin/game/{name}/", query).status_code == 400
    for name in ("entry", "ruling", "player", "rating"):
        path = f"/admin/game/{name}/"
        offered = [link for link in Page(path, site.moderator.get(path)).links if "/?" in link]
        assert len(offered) > 3
        for link in (*offered, f"{path}?q={'a+' * 150}"):
            assert site.moderator.get(link).status_code == 200, link
    prober.vary(site.moderator, "get", path, dict.fromkeys(("o", "p", "all", "e", "_facets"), "1"))
    prober.send(
        site.moderator,
        "get",
        f"/admin/game/ruling/{Ruling.objects.last().pk}/change/",
        {"_to_field": ""},
    )
    prober.send(site.moderator, "get", path, {"variant": ["classic"] * 999})
    assert not prober.faults, "\n".join(prober.faults)


@pytest.mark.parametrize("onward", ["http://[", "//example.org/", "profile", "/" + "é" * 3_000])
def test_a_login_with_nowhere_to_go_on_to_opens_the_profile(onward):
    Person().signed_up("Ada")
    form = {"login": "Ada", "password": PASSWORD, "next": onward}
    assert Person().get("/login", {"next": onward}).status_code == 200
    assert Person().post("/login", form).url == "/profile"
