"""The games of a duel, and what each bot made of them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from game.duel.bots import Bot, Forfeit
from game.sim import Position, Variant, write_game
from game.sim.chances import chances_in


class Game(NamedTuple):
    first: int
    """The bot that started, as 0 or 1."""
    end: Position
    forfeit: str
    """What the bot whose turn it was did wrong, if that ended the game."""

    def seat_of(self, bot: int) -> int:
        return int(bot != self.first)

    @property
    def losing_seat(self) -> int | None:
        return self.end.turn if self.forfeit else self.end.loser


class Score(TypedDict):
    name: str
    won: int
    drawn: int
    lost: int
    won_as_first: int
    won_as_second: int
    chances_taken: int | None
    chances_offered: int | None
    """Turns on which it had a winning line. None where the board is not solved."""
    forfeits: dict[str, int]
    """How many of its losses had each reason."""


class Record(TypedDict):
    first: int
    winner: int | None
    moves: str
    forfeit: str | None


def play_games(bots: Sequence[Bot], variant: Variant, count: int, seed: int) -> Iterator[Game]:
    """The first bot starts the first game, and they swap after each."""
    for number in range(count):
        first, position, forfeit = number % 2, Position.start(variant), ""
        while not position.is_over and not forfeit:
            bot = bots[(first + position.turn) % 2]
            try:
                position = bot.play(position, f"{seed} {number} {position.ply}")
            except Forfeit as reason:
                forfeit = str(reason)
        yield Game(first, position, forfeit)


def score_of(bot: int, name: str, games: Sequence[Game]) -> Score:
    won = [game for game in games if game.losing_seat == 1 - game.seat_of(bot)]
    lost = [game for game in games if game.losing_seat == game.seat_of(bot)]
    as_first = sum(game.first == bot for game in won)
    taken = offered = None
    if games[0].end.variant.has_exact_analysis:
        chances = [
            chances_in(game.end, game.seat_of(bot), loser=game.losing_seat) for game in games
        ]
        taken, offered = sum(each.taken for each in chances), sum(each.offered for each in chances)
    return {
        "name": name,
        "won": len(won),
        "drawn": len(games) - len(won) - len(lost),
        "lost": len(lost),
        "won_as_first": as_first,
        "won_as_second": len(won) - as_first,
        "chances_taken": taken,
        "chances_offered": offered,
        "forfeits": dict(Counter(game.forfeit for game in lost if game.forfeit).most_common()),
    }


def record_of(game: Game) -> Record:
    loser = game.losing_seat
    return {
        "first": game.first,
        "winner": None if loser is None else (game.first + 1 - loser) % 2,
        "moves": write_game(game.end),
        "forfeit": game.forfeit or None,
    }
