"""Links as they arrive from a chat, an email or a whiteboard."""

import pytest


@pytest.mark.parametrize(
    ("link", "meant"),
    [
        ("/learn/", "/learn"),
        ("/learn.", "/learn"),
        ("/learn/how-to-play/).", "/learn/how-to-play"),
        ("/learn%5D", "/learn"),
        ("/learn%3E,", "/learn"),
        ("/learn%E2%80%9D%20", "/learn"),
        ("/learn%E3%80%82", "/learn"),
        ("/learn%D8%8C", "/learn"),
        ("/learn%EF%BC%81%E3%80%8F", "/learn"),
        ("/learn%D8%9F%E2%80%8F", "/learn"),
        ("/learn%E0%A5%A4", "/learn"),
        ("/learn%E2%9D%A4%EF%B8%8F", "/learn"),
        ("/hall-of-fame?period=week%EF%BC%81", "/hall-of-fame?period=week"),
        ("/hall-of-fame?period=week)%D8%8C", "/hall-of-fame?period=week"),
        ("/)", "/"),
        ("/admin/).", "/admin/"),
        ("/admin.", "/admin/"),
        ("/hall-of-fame/?period=week", "/hall-of-fame?period=week"),
        ("/hall-of-fame?period=week).", "/hall-of-fame?period=week"),
    ],
)
def test_a_link_leads_where_it_was_meant_to(client, link, meant):
    response = client.get(link)
    assert (response.status_code, response["Location"]) == (302, meant)


def test_an_invitation_at_the_end_of_a_sentence_opens(server, visit):
    path = f"/g/{visit().create('friend')['id']}"
    for ending in (".", ")", "/", "!", "/)."):
        page = visit().get(path + ending)
        assert (page.status_code, page.url) == (200, server.url + path)


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("path", "status"),
    [
        ("/", 200),
        ("/admin/login/", 200),
        ("/nowhere.", 404),
        ("/%2Fexample.org/", 404),
        ("/learn?next=/", 200),
        ("/learn?name=Hi%21", 200),
        ("/learn?name=Ada%F0%9F%99%82", 200),
    ],
)
def test_other_addresses_are_answered_as_they_stand(client, path, status):
    response = client.get(path, follow=True)
    assert response.status_code == status
    assert all(url.startswith("/login") for url, _ in response.redirect_chain)


@pytest.mark.django_db
def test_a_search_keeps_its_full_stop_and_programs_are_not_redirected(client):
    search = client.get("/hall-of-fame?q=Sam+J.", headers={"Referer": "http://testserver/"})
    assert search.status_code == 200
    assert client.get("/api/me/").status_code == 404
    assert client.post("/learn/").status_code == 404
