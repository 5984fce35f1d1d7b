"""The site's own named opponents, from beginner to perfect."""

from typing import NamedTuple

from game.sim.house_ratings import HOUSE_RATINGS
from game.sim.opponents import Level


class HouseBot(NamedTuple):
    id: str
    name: str
    levels: tuple[Level, ...]
    """It draws each line at one of these, chosen at random."""

    def rating(self, variant: str) -> int:
        return HOUSE_RATINGS[variant][self.id]


HOUSE_BOTS = {
    bot.id: bot
    for bot in (
        HouseBot("doodle", "Doodle Bot", ("easy",)),
        HouseBot("sketch", "Sketch Bot", ("easy", "medium")),
        HouseBot("tally", "Tally Bot", ("medium",)),
        HouseBot("compass", "Compass Bot", ("medium", "hard")),
        HouseBot("ramsey", "Ramsey Bot", ("hard",)),
    )
}


def nearest_house_bot(rating: float, variant: str) -> HouseBot:
    return min(HOUSE_BOTS.values(), key=lambda bot: abs(bot.rating(variant) - rating))
