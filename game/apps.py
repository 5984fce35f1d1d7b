from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Six Dots"

    def ready(self) -> None:
        import game.accounts.signals  # noqa: F401
        from game.wiring import connect_features

        connect_features()
