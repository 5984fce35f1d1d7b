from django.apps import AppConfig
from django.conf import settings
from django.db.backends.signals import connection_created
from pydantic import BaseModel

# Each of the API's 250 shapes is then compiled when it is first used, and not at every start.
BaseModel.model_config["defer_build"] = True


class GameConfig(AppConfig):
    name = "game"
    verbose_name = settings.SITE_NAME

    def ready(self) -> None:
        import game.accounts.revocations
        import game.accounts.signals  # noqa: F401
        from game.common.time_outs import set_time_outs
        from game.wiring import connect_features

        connection_created.connect(set_time_outs)
        connect_features()
