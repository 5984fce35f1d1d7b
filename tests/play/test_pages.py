import json
import re

import pytest
import requests

from tests.support.client import sign_up


def page_data(response):
    return json.loads(re.search(r'id="page"[^>]*>(.*?)</script>', response.text)[1])


def test_pages_carry_a_strict_policy_and_compressed_immutable_assets(visit):
    visitor = visit()
    page = visitor.get("/")
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]
    assets = re.findall(r'(?:href|src)="(/static/[^"]+\.(?:css|js))"', page.text)
    assert {path.rpartition(".")[2] for path in assets} == {"css", "js"}
    for path in assets:
        headers = visitor.get(path).headers
        assert headers["Content-Encoding"] == "gzip"
        assert "immutable" in headers["Cache-Control"]


@pytest.mark.parametrize(
    ("host", "status"),
    [("192.168.1.20:8000", 200), ("[::1]:8000", 200), ("study.local", 200), ("other.example", 400)],
)
def test_home_network_hosts_need_no_setting(visit, host, status):
    assert visit().get("/", headers={"Host": host}).status_code == status


def test_an_unsaved_streak_is_offered_until_another_begins_and_listed_after(visit):
    player = visit()
    lost = player.end_streak(1)
    assert page_data(player.get("/"))["state"]["id"] == lost["id"]
    running = player.create("streak")
    data = page_data(player.get("/"))
    assert data["state"]["id"] == running["id"]
    assert data["best"] >= 1
    unsaved = player.get("/games").text.split("Streaks you can still save")[1].split("<h2>")[0]
    assert lost["id"] in unsaved


def test_a_barred_player_is_offered_no_streak_to_save(visit, server):
    player = visit()
    lost = player.end_streak(1)["id"]
    assert page_data(player.get("/"))["maySave"]
    owner = "SELECT player0_id FROM game_game WHERE id = %s"
    server.sql(f"UPDATE game_player SET is_barred = %s WHERE id = ({owner})", True, lost)
    data = page_data(player.get("/"))
    assert (data["state"]["id"], data["unsaved"], data["maySave"]) == ("", None, False)
    assert "Streaks you can still save" not in player.get("/games").text


@pytest.mark.parametrize("path", ["/friend", "/practice", "/lobby", "/class", "/arena"])
def test_two_lines_says_who_wins_wherever_it_is_chosen(visit, path):
    assert "econd player nearly always wins" in visit().get(path).text


def test_a_rated_invitation_asks_a_guest_to_log_in(visit):
    path = f"/g/{sign_up(visit(), 'Rated host').create('friend', rated=True)['id']}"
    page = visit().get(path).text
    assert f'href="/login?next={path}">Log in to join' in page
    assert "Join the game" not in page


def test_your_games_lists_only_the_players_own(visit):
    player, other = visit(), visit()
    own = [player.create(mode)["id"] for mode in ("streak", "friend", "practice", "local")]
    foreign = other.create("friend")["id"]
    page = player.get("/games").text
    assert all(f"/g/{game_id}" in page for game_id in own)
    assert foreign not in page


def test_an_invitation_previews_with_the_hosts_name_as_text(visit, server):
    host = visit()
    game_id = host.create("friend", seat=0)["id"]
    seated = "SELECT player0_id FROM game_game WHERE id = %s"
    rename = f"UPDATE game_player SET name = %s WHERE id = ({seated})"
    server.sql(rename, '"><b>Ada</script>', game_id)
    page = visit().get(f"/g/{game_id}").text
    assert 'og:title" content="&quot;&gt;&lt;b&gt;Ada&lt;/script&gt; challenges you' in page
    assert "<b>Ada" not in page
    picture = re.search(r'og:image" content="([^"]+)"', page)[1]
    assert host.http.get(picture).headers["Content-Type"] == "image/png"


def test_a_localhost_link_comes_with_a_warning_and_a_network_one_does_not(visit):
    host = visit()
    path = f"/g/{host.create('friend')['id']}"
    assert "--host 0.0.0.0" in host.get(path).text
    page = host.get(path, headers={"Host": "192.168.1.20:8000"}).text
    assert "--host 0.0.0.0" not in page
    assert f'value="http://192.168.1.20:8000{path}"' in page


def test_the_manifest_names_icons_that_exist(visit):
    visitor = visit()
    icons = visitor.get("/manifest.webmanifest").json()["icons"]
    assert {icon["sizes"] for icon in icons} == {"192x192", "512x512"}
    assert all(visitor.get(icon["src"]).content.startswith(b"\x89PNG") for icon in icons)


@pytest.mark.parametrize(
    "path", ["/nowhere", "/g/AAAAAAAAAAAA", "/g/x/qr.svg", "/static/../manage.py"]
)
def test_a_missing_page_is_a_friendly_404(visit, path):
    response = visit().get(path)
    assert response.status_code == 404
    assert "Back to the board" in response.text


def test_newcomers_share_a_first_page_but_no_token_language_or_address(server):
    def arrive(**headers):
        browser = requests.Session()
        browser.trust_env = False
        return browser, browser.get(server.url, headers=headers).text

    (one, page), (other, other_page) = arrive(), arrive()
    token, other_token = (each.cookies["csrftoken"] for each in (one, other))
    assert page == other_page and "csrfmiddlewaretoken" not in page

    def start_a_game(browser, token):
        body, headers = {"mode": "streak"}, {"X-CSRFToken": token}
        return browser.post(f"{server.url}/api/games", json=body, headers=headers).status_code

    assert [start_a_game(other, each) for each in (token, other_token)] == [403, 200]
    assert start_a_game(one, token) == 200
    assert page_data(one.get(server.url))["state"]["id"] != ""
    assert "http://study.local/" in arrive(Host="study.local")[1]
    assert 'lang="de"' in arrive(**{"Accept-Language": "de"})[1][:60]
