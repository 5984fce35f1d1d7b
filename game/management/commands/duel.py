import io
import json
import sys
from argparse import ArgumentParser
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand, CommandError

from game.duel import report
from game.duel.bots import Bot, FileBot, LevelBot
from game.duel.match import play_games, record_of, score_of
from game.sim import LEVELS, BadVariant, Position, TooLarge, Variant, search, variant

MOST_GAMES = 10_000
MOST_SECONDS = 3_600


class Command(BaseCommand):
    help = (
        "Plays two bots against each other. It RUNS the files that it is given, with all your"
        " rights and no sandbox, so read them first."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        bot = "a Python file that defines choose(position), or easy, medium or hard"
        parser.add_argument("a", metavar="A", help=bot)
        parser.add_argument("b", metavar="B", help="the same; A starts the first game")
        parser.add_argument("--variant", default="classic", help="such as 7-avoid-triangle")
        parser.add_argument("--games", type=int, default=20, help="seats swap after each (20)")
        parser.add_argument("--seed", type=int, default=0, help="of all randomness (0)")
        parser.add_argument("--seconds", type=float, default=2, help="for a file's move (2)")
        parser.add_argument("--prints", action="store_true", help="show what the files print")
        parser.add_argument("--moves", action="store_true", help="list every game")
        parser.add_argument("--json", action="store_true", help="print it all as JSON")

    def handle(self, *arguments: Any, **options: Any) -> None:
        rules, count, seed = _rules(options["variant"]), options["games"], options["seed"]
        if not 1 <= count <= MOST_GAMES:
            raise CommandError(f"--games is from 1 to {MOST_GAMES}.")
        if not 0 < options["seconds"] <= MOST_SECONDS:
            raise CommandError(f"--seconds is over 0 and at most {MOST_SECONDS}.")
        with ExitStack() as stack:
            bots = [
                stack.enter_context(closing(_bot(options[key], rules, options))) for key in "ab"
            ]
            games = []
            try:
                for game in play_games(bots, rules, count, seed):
                    games.append(game)
                    _show_progress(len(games), count)
            except TooLarge as error:
                raise CommandError(error) from None
        names = [options["a"], options["b"]]
        if names[0] == names[1]:
            names = [f"{names[0]} (A)", f"{names[1]} (B)"]
        scores = [score_of(bot, name, games) for bot, name in enumerate(names)]
        records = list(map(record_of, games))
        if isinstance(sys.stdout, io.TextIOWrapper):
            # Windows would fail on a pupil's emoji when the report goes to a file.
            sys.stdout.reconfigure(errors="backslashreplace")
        if options["json"]:
            result = {"variant": rules.id, "seed": seed, "bots": scores, "games": records}
            self.stdout.write(json.dumps(result))
        else:
            lines = report.lines(scores, records if options["moves"] else [])
            self.stdout.write("\n".join([f"{rules.id}, seed {seed}", *lines]))


def _show_progress(played: int, count: int) -> None:
    if sys.stderr.isatty():
        progress = f"Played {played} of {count}"
        sys.stderr.write(f"{progress if played < count else ' ' * len(progress)}\r")


def _rules(name: str) -> Variant:
    try:
        rules = variant(name)
    except BadVariant as bad:
        raise CommandError(bad) from None
    if rules.seats != 2:
        raise CommandError(f"A duel needs a game for two, and {name} has {rules.seats} players.")
    return rules


def _bot(name: str, rules: Variant, options: dict[str, Any]) -> Bot:
    if level := next((each for each in LEVELS if each == name), None):
        if search.needs_search(Position.start(rules), level):
            search.prepare(settings.DATA_DIR / "search-cache", rules)
        return LevelBot(level)
    if not Path(name).is_file():
        raise CommandError(f"{name} is neither a file nor one of {', '.join(LEVELS)}.")
    seed = str(options["seed"])
    return FileBot(Path(name), options["seconds"], seed, shows_prints=options["prints"])
