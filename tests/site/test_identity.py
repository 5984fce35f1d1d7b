"""The site's name, the host's contact and the origins that may frame it."""

import html
import re
import runpy
from email import message_from_bytes, policy

import pytest

from game.common.refusal import Refusal
from game.names.rules import clean_name
from tests.support.client import PASSWORD, submit
from tests.support.server import ROOT
from tests.support.services import wait_until

NAME = "St Mary's <Sim>, 100% Zoë & Co"


def read(monkeypatch, **variables):
    for name, value in variables.items():
        monkeypatch.setenv(f"SIXDOTS_{name}", value)
    return runpy.run_path(str(ROOT / "sixdots_site/settings/identity.py"))


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("SITE_NAME", "", "Six Dots"),
        ("SITE_NAME", " Oak \n Zoe\u0308 ", "Oak Zoë"),
        ("SITE_NAME", "六点", "六点"),
        ("CONTACT", "mailto:o'neil+sim@oak.sch.uk", "o'neil+sim@oak.sch.uk"),
        ("CONTACT", "https://oak.example/contact?to=sim", "https://oak.example/contact?to=sim"),
        ("FRAME_ANCESTORS", "", []),
        (
            "FRAME_ANCESTORS",
            "https://Moodle.example.org/, http://*.lan:81 https://b.org",
            ["https://moodle.example.org", "http://*.lan:81", "https://b.org"],
        ),
    ],
)
def test_what_a_host_types_is_understood(monkeypatch, name, typed, meant):
    assert read(monkeypatch, **{name: typed})[name] == meant


@pytest.mark.parametrize(
    ("name", "typed"),
    [
        *(("SITE_NAME", each) for each in ("x" * 41, "123", "Bell\a", "Zo\udceb")),
        *(("CONTACT", each) for each in ("Ms Oak", "oak.example", "javascript:x", "a@b.c, d@e.f")),
        *(
            ("FRAME_ANCESTORS", each)
            for each in ("*", "oak.example", "https://oak.example/course", "https://a.org;x")
        ),
    ],
)
def test_anything_else_stops_the_start_with_an_example(monkeypatch, name, typed):
    with pytest.raises(SystemExit, match=f"SIXDOTS_{name} .* Write it like"):
        read(monkeypatch, **{name: typed})


def test_no_template_script_or_message_holds_the_default_name():
    files = [*ROOT.glob("frontend/templates/**/*.*"), *ROOT.glob("frontend/static/js/**/*.js")]
    files += ROOT.glob("frontend/locale/*/*/*.po")
    assert len(files) > 100
    assert [path.name for path in files if "Six Dots" in path.read_text()] == []


def test_nobody_plays_under_the_sites_name(settings):
    settings.SITE_NAME = "Oak Sim"
    for name in ("oak sim", "Oak Sim Staff", "Six Dots"):
        with pytest.raises(Refusal, match="bad_name"):
            clean_name(name)


@pytest.mark.not_repeated
def test_a_named_site_says_its_own_name_everywhere(start_server, visit, tmp_path):
    server = start_server(SIXDOTS_SITE_NAME=NAME, EMAIL_URL=f"filemail:///{tmp_path}/mail")
    ada = visit(server)
    form = {"password1": PASSWORD, "password2": PASSWORD, "email": "ada@example.com"}
    submit(ada, "/signup", username="Ada", **form)
    server.manage("make_moderator", "Ada")
    code = ada.post("/api/events", {"kind": "class"}).json()["code"]
    waiting = ["/", "/nowhere", "/api/docs", f"/j/{code}", f"/g/{ada.create('friend')['id']}"]
    seen = set()
    while waiting:
        page = ada.get(path := waiting.pop())
        if "html" in page.headers["Content-Type"]:
            assert "Six Dots" not in page.text, path
            assert "<Sim>" not in page.text, path
            assert NAME in html.unescape(page.text), path
            links = set(re.findall(r'<a [^>]*href="(/[^"?#]*)', page.text)) - seen
            seen |= links
            waiting += links
    assert {"/admin/", "/learn/sheets", "/account/tokens"} <= seen

    assert NAME in ada.get("/", headers={"Host": "elsewhere.example"}).text
    assert ada.get("/manifest.webmanifest").json()["name"] == NAME
    assert ada.get("/api/openapi.json").json()["info"]["title"] == NAME
    saved_as = ada.get(f"/api/events/{code}/results.csv").headers["Content-Disposition"]
    assert "st-marys-sim" in saved_as

    wait_until(lambda: any(each.stat().st_size for each in tmp_path.glob("mail/*")), 20, "the mail")
    [sent] = tmp_path.glob("mail/*")
    mail = message_from_bytes(sent.read_bytes(), policy=policy.default)
    assert mail["From"].addresses[0].display_name == NAME
    assert NAME in mail["Subject"]
    assert NAME in mail.get_content()
