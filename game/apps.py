from django.apps import AppConfig


class GameConfig(AppConfig):
    name = "game"
    verbose_name = "Six Dots"

    def ready(self) -> None:
        import game.accounts.signals  # noqa: F401
