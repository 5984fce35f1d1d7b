from django.urls import include, path
from django.views.i18n import set_language

from game.common.old_tabs import from_any_tab
from game.moderation.staff.site import site as staff_site
from game.site import about, errors, fixed_files, health
from game.site.api import api

urlpatterns = [
    # First, or each of its requests would be tried against every page's route.
    path("api/", api.urls),
    path("", include("game.play.urls")),
    path("", include("game.lobby.urls")),
    path("", include("game.learn.urls")),
    path("", include("game.fame.urls")),
    path("", include("game.events.urls")),
    path("", include("game.groups.urls")),
    path("", include("game.homework.urls")),
    path("", include("game.accounts.urls")),
    path("", include("game.offline.urls")),
    path("about", about.about, name="about"),
    path("privacy", about.privacy, name="privacy"),
    path("admin/", staff_site.urls),
    path("healthz", health.healthz),
    path("metrics", health.metrics),
    path("manifest.webmanifest", fixed_files.manifest, name="manifest"),
    path("favicon.ico", fixed_files.favicon),
    path("robots.txt", fixed_files.robots),
    path("language", from_any_tab(set_language), name="set-language"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.server_error
