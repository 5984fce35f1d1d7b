"""Reset mail: its queue, its settings, and real mail servers."""

import os
import re
import runpy
import socket
import ssl
from contextlib import ExitStack
from email import message_from_bytes, policy
from smtplib import SMTPAuthenticationError
from urllib.parse import quote

import pytest
import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from django.core import mail
from django.db import connection
from django.test.utils import CaptureQueriesContext

from game.accounts import reset_mail
from tests.support.people import PASSWORD, Person, sign_up, submit
from tests.support.server import ROOT
from tests.support.services import free_port, wait_until

SMTP_PASSWORD = "pässwörd 密码/1"
LOGIN = f"zo%C3%AB:{quote(SMTP_PASSWORD, safe='')}"
LONG_NAME = "مدرسة البلوط الابتدائية، نادي الرياضيات"

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


class Inbox(list):
    async def handle_DATA(self, server, session, envelope):
        self.append(message_from_bytes(envelope.content, policy=policy.default))
        return "250 OK"


def check_login(server, session, envelope, mechanism, given):
    is_right = (given.login.decode(), given.password.decode()) == ("zoë", SMTP_PASSWORD)
    return AuthResult(success=is_right, handled=False)


@pytest.fixture
def mail_server(tmp_path, monkeypatch):
    """Starts one that demands TLS and a login, and gives its port and its inbox."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def start(tls, **options):
        if tls == "implicit":
            options.update(ssl_context=context, auth_require_tls=False)
        else:
            options.update(tls_context=context, require_starttls=True)
        inbox, port = Inbox(), free_port()
        options.update(authenticator=check_login, auth_required=True, ready_timeout=60)
        server = Controller(inbox, "127.0.0.1", port, **options)
        server.start()
        running.callback(server.stop)
        return port, inbox

    with ExitStack() as running:
        yield start


@pytest.fixture
def configure(settings, monkeypatch):
    """Reads these variables as a start would."""

    def read(**variables):
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, value in runpy.run_path(ROOT / "sixdots_site/settings/mail.py").items():
            if "EMAIL" in name:
                setattr(settings, name, value)
        settings.EMAIL_TIMEOUT = 60

    return read


def send():
    mail.send_mail("Hello", "A link", None, ["zoe@example.com"])


def ask_for_reset(client):
    form = {"password1": PASSWORD, "password2": PASSWORD, "email": "zoe@example.com"}
    submit(client, "/signup", username="Zoë", **form)
    submit(client, "/account/reset", email="zoe@example.com")


def test_without_mail_no_page_promises_any(visit):
    client = sign_up(visit(), "No Mail")
    for path in ("/account/reset", "/account/email", "/account"):
        assert "cannot send mail" in client.get(path).text


def test_the_mailed_link_opens_the_form(start_server, visit, mail_server):
    port, inbox = mail_server("starttls")
    server = start_server(
        EMAIL_URL=f"smtp+tls://{LOGIN}@127.0.0.1:{port}",
        SIXDOTS_EMAIL_FROM="Oak School, Maths <sim@example.org>",
    )
    ask_for_reset(visit(server))
    [sent] = wait_until(lambda: inbox)
    assert sent["From"] == '"Oak School, Maths" <sim@example.org>'
    assert "“Zoë”" in sent.get_content()
    path = re.search(rf"{server.url}(\S+)", sent.get_content())[1]
    assert "New password again" in visit(server).get(path).text


@pytest.mark.not_repeated
def test_nobody_waits_for_a_silent_mail_server_and_its_failure_is_logged(start_server, visit):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        server = start_server(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        ask_for_reset(visit(server))
        silent.settimeout(60)
        silent.accept()[0].close()
    wait_until(lambda: "Check EMAIL_URL" in server.log)
    assert "Traceback" not in server.log


@pytest.mark.django_db
def test_a_request_does_the_same_work_whether_or_not_the_address_has_an_account():
    Person().signed_up("Ada", email="ada@example.com")
    for email in ("ada@example.com", "nobody@example.com"):
        with CaptureQueriesContext(connection) as queries:
            assert Person().post("/account/reset", {"email": email}).url == "/account/reset/sent"
        assert (list(queries), mail.outbox) == ([], [])
    reset_mail.send_waiting()
    assert [message.to for message in mail.outbox] == [["ada@example.com"]]


@pytest.mark.django_db
def test_a_full_queue_says_so(monkeypatch):
    monkeypatch.setattr(reset_mail._waiting, "maxsize", 1)
    answers = [Person().post("/account/reset", {"email": "a@example.com"}) for _ in range(2)]
    assert [answer.status_code for answer in answers] == [302, 503]
    assert "Too much mail" in answers[1].text


@pytest.mark.parametrize("lacks", ["PLAIN", "LOGIN"])
@pytest.mark.parametrize(
    ("scheme", "tls"), [("smtp+tls", "starttls"), ("smtps", "starttls"), ("smtp+ssl", "implicit")]
)
def test_any_password_logs_in(configure, mail_server, scheme, tls, lacks):
    port, inbox = mail_server(tls, auth_exclude_mechanism=[lacks])
    configure(EMAIL_URL=f"{scheme}://{LOGIN}@127.0.0.1:{port}")
    send()
    assert [message["Subject"] for message in inbox] == ["Hello"]


@pytest.mark.parametrize("login", [f"{LOGIN}x", "zoe:plain"])
def test_a_wrong_password_is_an_error(configure, mail_server, login):
    configure(EMAIL_URL=f"smtp+tls://{login}@127.0.0.1:{mail_server('starttls')[0]}")
    with pytest.raises(SMTPAuthenticationError):
        send()


@pytest.mark.parametrize("scheme", ["smtps", "smtp", "smtp+tls", "smtp+ssl"])
def test_port_465_speaks_tls_from_the_start(configure, settings, mail_server, scheme):
    configure(EMAIL_URL=f"{scheme}://{LOGIN}@127.0.0.1:465")
    # Only root may listen on the port itself.
    settings.EMAIL_PORT, inbox = mail_server("implicit")
    send()
    assert len(inbox) == 1


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("", "Six Dots"),
        ("sim@example.org", ""),
        ("<sim@example.org>", ""),
        ("sim@example.org (Sim)", "Sim"),
        ("Oak, Ash & Co. <sim@example.org>", "Oak, Ash & Co."),
        ('"Oak, \\"Ash\\" <3" <sim@example.org>', 'Oak, "Ash" <3'),
        ("Sim (Year 7): maths@oak<sim@example.org>", "Sim (Year 7): maths@oak"),
        ("École Émile, Genève <sim@example.org>", "École Émile, Genève"),
        (f"{LONG_NAME} <sim@example.org>", LONG_NAME),
    ],
)
def test_the_sender_arrives_as_it_was_meant(configure, mail_server, typed, name):
    port, inbox = mail_server("starttls")
    configure(EMAIL_URL=f"smtp+tls://{LOGIN}@127.0.0.1:{port}", SIXDOTS_EMAIL_FROM=typed)
    send()
    [sender] = inbox[0]["From"].addresses
    assert sender.addr_spec == ("sim@example.org" if typed else "sixdots@localhost")
    # Python's parser keeps the space at which a long encoded name was folded.
    assert sender.display_name.split() == name.split()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("SIXDOTS_EMAIL_FROM", "Oak School"),
        ("SIXDOTS_EMAIL_FROM", "Oak School sim@example.org"),
        ("SIXDOTS_EMAIL_FROM", "a@example.org, b@example.org"),
        ("SIXDOTS_EMAIL_FROM", "A <a@example.org>, B <b@example.org>"),
        ("SIXDOTS_EMAIL_FROM", "Oak <zoë@example.org>"),
        ("SIXDOTS_EMAIL_FROM", os.fsdecode(b"\xc9cole <sim@example.org>")),
        ("EMAIL_URL", "smtp://"),
    ],
)
def test_what_could_never_send_stops_the_start_with_the_fix(configure, name, value):
    with pytest.raises(SystemExit, match=f"{name}.*Write it like"):
        configure(**{name: value})
