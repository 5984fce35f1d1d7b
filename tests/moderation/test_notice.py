"""The notice on every page, and the count of open reports."""

import pytest
from django.utils import timezone

from game.models import Ruling, SiteText
from game.moderation.site_texts import notice_board
from tests.support.client import sign_up, submit
from tests.support.people import Person, new_moderator
from tests.support.services import wait_until


@pytest.fixture
def post(db, monkeypatch, django_capture_on_commit_callbacks):
    monkeypatch.setattr(notice_board, "notice", None)
    moderator = new_moderator()

    def send(text, **more):
        form = {"place": "notice", "text": text, **more}
        with django_capture_on_commit_callbacks(execute=True):
            return moderator.post("/admin/texts", form, follow=True).content.decode()

    return send


def test_a_notice_is_on_every_page_and_costs_no_query(post, django_assert_num_queries):
    post("Back at <b>six</b>")
    for path in ("/", "/learn", "/login", "/hall-of-fame"):
        assert "Back at &lt;b&gt;six" in Person().text(path)
    with django_assert_num_queries(0):
        assert "Back at" in Person().text("/learn")


def test_each_change_is_logged_once(post):
    for _ in range(2):
        post("Back at six", length="hour")
    for _ in range(2):
        post("Back at six", take_down="")
    assert "Back at six" not in Person().text("/")
    log = Ruling.objects.order_by("pk").values_list("moderator_name", "kind", "reason")
    assert list(log) == [("Mo", "post", "Back at six"), ("Mo", "take_down", "Back at six")]


def test_a_refused_text_stays_in_its_field(post):
    page = post("x" * 301)
    assert "at most 300" in page and "x" * 301 in page
    post("Hello", length="year")
    post("Hello", place="nowhere")
    Person().signed_up("Ada").post("/admin/texts", {"place": "notice", "text": "Hello"})
    assert not Ruling.objects.exists() and not SiteText.objects.exists()


def test_it_comes_down_by_itself_and_hiding_one_does_not_hide_the_next(post):
    post("First", length="hour")
    reader = Person()
    reader.cookies["notice"] = Ruling.objects.get().pk
    assert "First" not in reader.text("/about")
    post("Second", length="hour")
    assert "Second" in reader.text("/about")
    SiteText.objects.update(until=timezone.now())
    notice_board.read()
    assert "Second" not in reader.text("/about")


def test_a_running_server_shows_the_notice_of_a_restored_backup(start_server, visit, tmp_path):
    server = start_server()
    moderator = sign_up(visit(server), "Mo")
    server.manage("make_moderator", "Mo")
    submit(moderator, "/admin/texts", place="notice", text="Back at six")
    server.manage("backup", str(tmp_path / "backup"))
    submit(moderator, "/admin/texts", place="notice", text="")
    assert "Back at six" not in visit(server).get("/").text
    server.manage("restore", str(tmp_path / "backup"), "--overwrite")
    wait_until(lambda: "Back at six" in visit(server).get("/").text, 30, "the notice")


@pytest.mark.django_db
def test_only_moderators_see_the_count_of_open_reports():
    moderator, ada, bob = new_moderator(), Person().signed_up("Ada"), Person().as_guest("Bob")
    count = "Reports to check: </span>"
    assert count not in moderator.text("/")
    game = ada.game_with(bob)
    for kind in ("name", "cheating"):
        assert ada.api("reports", game=game, seat=1, kind=kind).status_code == 200
    assert f"{count}2" in moderator.text("/learn")
    assert count not in ada.text("/learn")
    moderator.rule("dismiss", bob.player)
    assert count not in moderator.text("/learn")
