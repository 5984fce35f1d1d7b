"""`EMAIL_URL`, read by a real server."""

import re
from email import message_from_bytes, policy

from benchmarks.launch.services import free_port
from tests.support.people import PASSWORD, sign_up, submit


def ask_for_reset(client):
    form = {"password1": PASSWORD, "password2": PASSWORD, "email": "zoe@example.com"}
    submit(client, "/signup", username="Zoë", **form)
    submit(client, "/account/reset", email="zoe@example.com")


def test_without_mail_no_page_promises_any(visit):
    client = sign_up(visit(), "No Mail")
    for path in ("/account/reset", "/account/email", "/account"):
        assert "cannot send mail" in client.get(path).text


def test_the_mailed_link_opens_the_form(start_server, visit, tmp_path):
    server = start_server(EMAIL_URL=f"filemail:///{tmp_path}/mail")
    ask_for_reset(visit(server))
    [sent] = (tmp_path / "mail").iterdir()
    text = message_from_bytes(sent.read_bytes(), policy=policy.default).get_content()
    assert "“Zoë”" in text
    path = re.search(rf"{server.url}(\S+)", text)[1]
    assert "New password again" in visit(server).get(path).text


def test_a_mail_server_that_is_down_is_logged_and_gives_nothing_away(start_server, visit):
    server = start_server(EMAIL_URL=f"smtp://127.0.0.1:{free_port()}")
    ask_for_reset(visit(server))
    assert "Check EMAIL_URL" in server.log
