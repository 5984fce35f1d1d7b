"""Streaks have no table: a streak is a series of games, and its length is the last round."""

from django.db.models import Max, QuerySet

from game.models import Game
from game.play.queries.games import as_matches, load_matches
from game.referee.match import Match


def streak_games(player: int) -> QuerySet[Game]:
    return Game.objects.filter(player0=player, mode="streak")


def running_streak(player: int) -> Match | None:
    # Asked for the mode exactly, SQLite would use the index of all the player's streak games.
    running = Game.objects.filter(player0=player, finished_at=None, mode__startswith="streak")
    return next(iter(load_matches(list(running.values_list("id", flat=True)))), None)


def best_streak(games: QuerySet[Game]) -> int:
    """A win is stored together with the next round, so the highest round is the most wins."""
    return games.aggregate(best=Max("round"))["best"] or 0


def unsaved_streaks(player: int) -> QuerySet[Game]:
    """The lost games that ended a streak which could still be saved, latest first."""
    # Asked for a range of rounds, SQLite would use that index, and then have to sort.
    ended = streak_games(player).filter(loser=0, entry=None).exclude(round=0)
    return ended.filter(player0__is_barred=False, player0__is_bot=False).order_by("-created_at")


def streak_to_resume(player: int) -> Match | None:
    """The unfinished game or, if the very last game ended an unsaved streak, that one."""
    if running := running_streak(player):
        return running
    latest = streak_games(player).order_by("-created_at").values("id")[:1]
    return next(iter(as_matches(unsaved_streaks(player).filter(id=latest))), None)
