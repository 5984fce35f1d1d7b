"""Django's SMTP backend, able to log in with any password. smtplib takes only ASCII."""

import smtplib
from base64 import b64encode
from typing import Any

from django.core.mail.backends import smtp

_GO_ON, _ACCEPTED = 334, 235


def _encoded(text: str) -> str:
    return b64encode(text.encode(errors="surrogateescape")).decode()


class _Plain(smtplib.SMTP):
    def login(self, user: str, password: str, **options: Any) -> tuple[int, bytes]:
        if (user + password).isascii():
            return super().login(user, password, **options)
        self.ehlo_or_helo_if_needed()
        if "PLAIN" in self.esmtp_features.get("auth", "").upper().split():
            method, answers = "PLAIN", [f"\0{user}\0{password}"]
        else:
            method, answers = "LOGIN", [user, password]
        code, reply = self.docmd("AUTH", method)
        while code == _GO_ON and answers:
            code, reply = self.docmd(_encoded(answers.pop(0)))
        if code != _ACCEPTED:
            raise smtplib.SMTPAuthenticationError(code, reply)
        return code, reply


class _OverTls(_Plain, smtplib.SMTP_SSL):
    pass


class EmailBackend(smtp.EmailBackend):
    @property
    def connection_class(self) -> type[smtplib.SMTP]:
        return _OverTls if self.use_ssl else _Plain
