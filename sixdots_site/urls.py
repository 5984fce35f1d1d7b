from django.conf import settings
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.i18n import JavaScriptCatalog

from game.admin.site import site as staff_site
from game.api.root import api
from game.views import app, errors, health, play

_catalog = cache_control(max_age=365 * 24 * 3600)(JavaScriptCatalog.as_view(packages=["game"]))

urlpatterns = [
    path("", play.home, name="home"),
    path("g/<str:game_id>", play.game, name="game"),
    path("g/<str:game_id>/qr.svg", play.invitation_code, name="invitation-code"),
    path("friend", play.new_game, {"mode": "friend"}, name="friend"),
    path("practice", play.new_game, {"mode": "practice"}, name="practice"),
    path("pass-and-play", play.new_game, {"mode": "local"}, name="local"),
    path("games", play.your_games, name="games"),
    path("", include("game.views.learn.urls")),
    path("", include("game.views.people.urls")),
    path("admin/", staff_site.urls),
    path("api/", api.urls),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("favicon.ico", app.favicon),
    path("robots.txt", app.robots),
    path(f"text/{settings.ASSETS_VERSION}.js", _catalog, name="text-catalog"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
