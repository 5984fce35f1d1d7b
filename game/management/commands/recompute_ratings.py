from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from game.ratings.actions.recompute import recompute


class Command(BaseCommand):
    help = "Works every rating out again from the stored results, and lists any that differ."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--store", action="store_true", help="correct those that differ")

    def handle(self, *arguments: Any, store: bool, **options: Any) -> None:
        wrong = recompute(store=store)
        for each in wrong:
            self.stdout.write(f"Player {each.player_id}, {each.variant}: {each.rating:.1f}")
        if wrong and not store:
            raise CommandError("These are not the stored ratings. Use --store to correct them.")
        self.stdout.write("Every rating now follows from the stored results.")
