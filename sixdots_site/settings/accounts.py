"""Accounts and passwords."""

AUTH_USER_MODEL = "game.Account"
AUTHENTICATION_BACKENDS = ["game.accounts.passwords.PasswordBackend"]
PASSWORD_HASHERS = ["game.accounts.hashing.Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "game.accounts.password_rules.LongEnough"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {"NAME": "game.accounts.password_rules.UnlikeTheName"},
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
# allauth's link would let whoever gets the mail confirm it: see `game.accounts.views.email`.
ACCOUNT_EMAIL_VERIFICATION = "none"
# An address only ever receives reset links, so a parent or a teacher may give theirs to many.
ACCOUNT_UNIQUE_EMAIL = False
# The site has its own limits: allauth's keys vary with the Host header and a name's spelling.
ACCOUNT_RATE_LIMITS = False
