from django.apps import AppConfig
from django.conf import settings


class GameConfig(AppConfig):
    name = "game"
    verbose_name = settings.SITE_NAME

    def ready(self) -> None:
        import game.accounts.signals  # noqa: F401
        from game.wiring import connect_features

        connect_features()
