import json
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from game.management.progress_bar import ProgressBar
from game.sim.compiling_child import with_cache
from game.sim.solver import MEGABYTES, Solution, TooLarge, solve
from game.sim.solving.loops import keep_kernels_for
from game.sim.variants import MOST_DOTS_SOLVED, BadVariant, Variant, variant_named

FEWEST_MEGABYTES, MOST_MEGABYTES = 16, 65_536

_RESULTS = {
    "first": "the first player wins",
    "second": "the second player wins",
    "draw": "it is a draw",
}


class Command(BaseCommand):
    help = "Proves who wins a board of up to nine dots with perfect play. It needs no database."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("board", metavar="ID", help="such as 9-avoid-triangle")
        parser.add_argument("--json", action="store_true", help="print as GET /api/boards/ID does")
        parser.add_argument(
            "--memory",
            type=int,
            default=MEGABYTES,
            metavar="MB",
            help=f"the most to hold positions in ({MEGABYTES})",
        )
        parser.add_argument(
            "--every-position",
            action="store_true",
            help="solve them all even where they are millions, for the last line and their number",
        )

    def handle(
        self, *arguments: Any, board: str, memory: int, every_position: bool, **options: Any
    ) -> None:
        if not FEWEST_MEGABYTES <= memory <= MOST_MEGABYTES:
            raise CommandError(f"--memory is from {FEWEST_MEGABYTES} to {MOST_MEGABYTES} MB.")

        def run(cache: Path) -> Solution:
            keep_kernels_for(variant, cache)
            with ProgressBar(self.stderr, "positions") as bar:
                return solve(
                    variant, megabytes=memory, every_position=every_position, progress=bar.show
                )

        try:
            variant = variant_named(board.strip().lower(), MOST_DOTS_SOLVED)
            with with_cache(settings.DATA_DIR / "search-cache", run) as (_, solution):
                answer = json.dumps(solution._asdict())
        except (BadVariant, TooLarge) as error:
            raise CommandError(error) from None
        except MemoryError:
            raise CommandError(f"{memory} MB is not free. Give less with --memory.") from None
        except KeyboardInterrupt:
            raise CommandError("Stopped. Nothing is proved.", returncode=130) from None
        self.stdout.write(answer if options["json"] else _in_words(variant, solution))


def _in_words(variant: Variant, solution: Solution) -> str:
    result = f"{variant.id}: {_RESULTS[solution.winner or '']} with perfect play"
    if solution.positions is None:
        return f"{result}. Only that is proved, not how long the game lasts."
    return (
        f"{result}, and the game ends on line {solution.ends_on}."
        f" There are {solution.positions:,} unfinished positions, up to renaming the dots."
    )
