"""Mail's settings, and real mail servers."""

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

from game.models import OwedMail
from tests.support.client import PASSWORD, sign_up, submit
from tests.support.people import Person, path_in, send_mail_due_in
from tests.support.server import ROOT
from tests.support.services import free_port, wait_until

SMTP_PASSWORD = "pässwörd 密码/1"
LOGIN = f"zo%C3%AB:{quote(SMTP_PASSWORD, safe='')}"
LONG_NAME = "مدرسة البلوط الابتدائية، نادي الرياضيات"

pytestmark = pytest.mark.filterwarnings("ignore:Session.login_data", "ignore:Requiring AUTH")


class Inbox(list):
    refusals = ()
    """The answers to the next recipients."""

    async def handle_RCPT(self, server, session, envelope, address, options):
        if self.refusals:
            return f"{self.refusals.pop(0)} <{address}>"
        envelope.rcpt_tos.append(address)
        return "250 OK"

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


def sign_up_with_email(client):
    form = {"password1": PASSWORD, "password2": PASSWORD, "email": "zoe@example.com"}
    return submit(client, "/signup", username="Zoë", **form)


def test_without_mail_no_page_promises_any(visit):
    client = sign_up(visit(), "No Mail")
    for path in ("/account/reset", "/account/email", "/account"):
        assert "cannot send mail" in client.get(path).text


def test_mail_outlives_a_silent_mail_server_and_a_restart(start_server, visit, mail_server):
    with socket.create_server(("127.0.0.1", 0)) as silent:
        server = start_server(EMAIL_URL=f"smtp://127.0.0.1:{silent.getsockname()[1]}")
        sign_up_with_email(visit(server))
        silent.settimeout(60)
        silent.accept()[0].close()
    wait_until(lambda: server.sql("SELECT 1 FROM game_owedmail WHERE problem != ''"))
    server.expect_in_log("Check EMAIL_URL")
    assert "Traceback" not in server.log
    server.stop()

    port, inbox = mail_server("starttls")
    server.sql("UPDATE game_owedmail SET due_at = asked_at")
    server.environment.update(
        EMAIL_URL=f"smtp+tls://{LOGIN}@127.0.0.1:{port}",
        SIXDOTS_EMAIL_FROM="Oak School, Maths <sim@example.org>",
    )
    zoe = visit(server.start())
    [sent] = wait_until(lambda: inbox)
    assert sent["From"] == '"Oak School, Maths" <sim@example.org>'
    assert "“Zoë”" in sent.get_content()
    submit(zoe, path_in(sent.get_content()), password=PASSWORD)
    submit(zoe, "/account/reset", email="zoe@example.com")
    wait_until(lambda: len(inbox) == 2)
    assert "New password again" in zoe.get(path_in(inbox[1].get_content())).text


@pytest.fixture
def shared_inbox(db, configure, mail_server):
    """Of an address that two accounts share, and for which a reset has been asked."""
    port, inbox = mail_server("starttls")
    configure(EMAIL_URL=f"smtp+tls://{LOGIN}@127.0.0.1:{port}")
    for name in ("Ada", "Bob"):
        Person().signed_up(name).with_confirmed_email("home@example.com")
    Person().post("/account/reset", {"email": "home@example.com"})
    return inbox


def test_a_451_is_tried_again_and_no_other_mail_is_sent_twice(shared_inbox, caplog):
    shared_inbox.refusals = ["451 Try later"]
    send_mail_due_in()
    problem = OwedMail.objects.get().problem
    assert len(shared_inbox) == 1 and "451" in problem and "home@" not in problem + caplog.text
    send_mail_due_in(10)
    assert len(shared_inbox) == 1
    send_mail_due_in(20)
    assert [re.search("“(.*)”", sent.get_content())[1] for sent in shared_inbox] == ["Bob", "Ada"]
    assert not OwedMail.objects.exists()


def test_mail_is_dropped_when_refused_for_good_or_after_a_day(shared_inbox, caplog):
    shared_inbox.refusals = ["550 No such user", "451 Try later"]
    send_mail_due_in()
    assert OwedMail.objects.get().account.username == "Bob"
    send_mail_due_in(25 * 3600)
    assert (shared_inbox, OwedMail.objects.count()) == ([], 0)
    assert "refused for good" in caplog.text and "Gave up" in caplog.text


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
    ("url", "site", "sender"),
    [
        ("smtp+tls://sim%40oak.example:x@mail.example", "https://play.example", "sim@oak.example"),
        ("smtp+tls://apikey:x@mail.example", "https://play.example", "sixdots@play.example"),
        ("smtp://relay.example", "http://192.0.2.1:8000", "sixdots@relay.example"),
        ("smtp://sim:x@localhost", "", "sixdots@localhost"),
        ("smtp://sim:x@[::1]:25", "", "sixdots@localhost"),
    ],
)
def test_the_usual_sender_is_one_that_mail_servers_take(configure, settings, url, site, sender):
    configure(EMAIL_URL=url, SIXDOTS_PUBLIC_URL=site)
    assert settings.DEFAULT_FROM_EMAIL.endswith(f"<{sender}>")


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
        ("EMAIL_URL", "smtp://sim:secret@mail.example.org:587"),
    ],
)
def test_what_could_never_send_stops_the_start_with_the_fix(configure, name, value):
    with pytest.raises(SystemExit, match=f"{name}.*Write it like"):
        configure(**{name: value})
