"""Accounts, passwords and the mail that resets them."""

from email.utils import formataddr

import environ

from sixdots_site.settings import reading
from sixdots_site.settings.identity import SITE_NAME

AUTH_USER_MODEL = "game.Account"
AUTHENTICATION_BACKENDS = ["game.accounts.passwords.PasswordBackend"]
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
PASSWORD_RESET_TIMEOUT = 3600

LOGIN_URL = ACCOUNT_LOGOUT_REDIRECT_URL = "account_login"
LOGIN_REDIRECT_URL = "profile"

ACCOUNT_ADAPTER = "game.accounts.adapter.Adapter"
ACCOUNT_FORMS = {
    "login": "game.accounts.forms.LogInForm",
    "signup": "game.accounts.forms.SignUpForm",
    "change_password": "game.accounts.forms.ChangePasswordForm",
    "reset_password": "game.accounts.forms.ResetRequestForm",
    "reset_password_from_key": "game.accounts.forms.ResetForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "password1*", "password2*", "email"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
# An address only ever receives reset links, so a parent or a teacher may give theirs to many.
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# The site has its own limits: allauth's keys vary with the Host header and a name's spelling.
ACCOUNT_RATE_LIMITS = False

CAN_SEND_MAIL = bool(reading.email_url())
DEFAULT_FROM_EMAIL = reading.text("SIXDOTS_EMAIL_FROM") or formataddr(
    (SITE_NAME, "sixdots@localhost")
)
EMAIL_TIMEOUT = 5
globals().update(environ.Env.email_url_config(reading.email_url() or "dummymail://"))
