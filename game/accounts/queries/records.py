"""A player's record. Every query here reads that player's games and no others."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple, cast

from django.db.models import Count, QuerySet

from game.models import Entry, Game, Player
from game.models.game import PLAYER_FIELDS
from game.play.queries.games import recorded
from game.play.queries.streaks import streak_games
from game.referee.terms import PRESETS, Mode

STREAKS_CHARTED = 30
FRIENDS_LISTED = 50


@dataclass
class Score:
    won: int = 0
    lost: int = 0
    drawn: int = 0

    @property
    def played(self) -> int:
        return self.won + self.lost + self.drawn

    @property
    def percent_won(self) -> int:
        return round(100 * self.won / max(1, self.played))

    @property
    def percent_unbeaten(self) -> int:
        return round(100 * (self.won + self.drawn) / max(1, self.played))


class Record(NamedTuple):
    against_ai: dict[str, Score]
    """By `streak`, or by the level of a practice game."""
    against_friends: list[tuple[Player | None, Score]]
    """Most played first. None stands for everyone who has since been deleted."""


def record_of(player: int, games: QuerySet[Game]) -> Record:
    """Over some of their games. With three seats, one counts between its loser and each other."""
    against_ai: dict[str, Score] = defaultdict(Score)
    friends: dict[int | None, Score] = defaultdict(Score)
    finished = recorded(games).filter(status="finished")
    alike = finished.values_list("mode", "level", "kinds", "loser", *PLAYER_FIELDS)
    for mode, level, kinds, loser, *seats, count in alike.annotate(games=Count("pk")):
        terms = PRESETS[cast("Mode", mode)]
        has_won = loser is not None and seats[loser] != player
        if terms.presence:
            rivals = [loser] if has_won else range(len(kinds))
            people = (seats[seat] for seat in rivals if kinds[seat] == "h")
            scores = [friends[other] for other in people if other != player]
        else:
            scores = [against_ai["streak" if terms.streak else level]]
        for score in scores:
            if loser is None:
                score.drawn += count
            elif has_won:
                score.won += count
            else:
                score.lost += count
    listed = sorted(friends, key=lambda other: (-friends[other].played, other or 0))
    del listed[FRIENDS_LISTED:]
    found = Player.objects.exclude(name="").in_bulk(filter(None, listed))
    return Record(dict(against_ai), [(found.get(other or 0), friends[other]) for other in listed])


def unhidden_streak_games(player: int) -> QuerySet[Game]:
    """Less the games of any streak that a moderator has hidden."""
    hidden = Entry.objects.filter(player=player, is_hidden=True).values("game__series")
    return streak_games(player).exclude(series__in=hidden)


def latest_streaks(games: QuerySet[Game]) -> list[tuple[int, datetime]]:
    """The length and the end of each, oldest first."""
    ended = games.filter(loser=0).order_by("-finished_at")
    latest = ended.values_list("round", "finished_at")[:STREAKS_CHARTED]
    return [(wins, when) for wins, when in reversed(latest) if when]
