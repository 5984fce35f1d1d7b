"""The settings that are the same wherever Six Dots runs."""

import hashlib
from pathlib import Path

import django
from csp.constants import NONE, SELF

import frontend
from frontend import bundling

_FRONTEND = Path(frontend.__file__).parent

INSTALLED_APPS = [
    "game",
    # The staff have a site of their own, so the stock one need not be filled.
    "django.contrib.admin.apps.SimpleAdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "ninja",
    "allauth",
    "allauth.account",
]

MIDDLEWARE = [
    # First, since a thread keeps the language of its last request until this runs.
    "sixdots_site.languages.LanguageMiddleware",
    # Early, since the service worker takes an error page with no policy for a proxy's.
    "csp.middleware.CSPMiddleware",
    "sixdots_site.middleware.OurHostsMiddleware",
    "sixdots_site.proxy.RedirectLoopMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "sixdots_site.middleware.RefusalMiddleware",
    "sixdots_site.links.PastedLinkMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "game.players.middleware.RenewCookieMiddleware",
    "game.accounts.middleware.NoStoreMiddleware",
    "sixdots_site.text_limits.TextLimitsMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

ROOT_URLCONF = "sixdots_site.urls"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# `OurHostsMiddleware` checks the host: this setting cannot say "any IP address".
ALLOWED_HOSTS = ["*"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

CSRF_FAILURE_VIEW = "game.site.errors.csrf_failure"

SESSION_ENGINE = "game.models.login"
SESSION_COOKIE_NAME = "sixdots"
SESSION_COOKIE_AGE = 365 * 24 * 3600

TIME_ZONE = "UTC"
LANGUAGE_CODE = "en"
LANGUAGES = [
    ("en", "English"),
    ("es", "Español"),
    ("fr", "Français"),
    ("de", "Deutsch"),
    ("pt-br", "Português"),
    ("zh-hans", "简体中文"),
    ("ar", "العربية"),
]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [_FRONTEND / "locale"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_FRONTEND / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "game.site.context.site",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "game.templatetags.assets",
                "game.templatetags.controls",
                "game.templatetags.diagrams",
                "game.templatetags.identity",
                "game.templatetags.times",
            ],
        },
    }
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

BUNDLE_MANIFEST = bundling.fresh_manifest()
STATICFILES_DIRS = [bundling.BUNDLES, bundling.SOURCES] if BUNDLE_MANIFEST else [bundling.SOURCES]


def _assets_version() -> str:
    digest = hashlib.sha256(django.__version__.encode())
    for folder in STATICFILES_DIRS:
        for name, content in bundling.read_files(folder).items():
            digest.update(name.encode() + content)
    for catalogue in sorted(_FRONTEND.glob("locale/*/*/djangojs.mo")):
        digest.update(catalogue.read_bytes())
    return digest.hexdigest()[:10]


# One hash in the prefix versions every file, relative ES imports included.
STATIC_URL = f"/static/{_assets_version()}/"
