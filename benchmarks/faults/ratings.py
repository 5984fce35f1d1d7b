"""Audits the stored ratings against the rated games."""

import json
from collections import Counter
from typing import Any

from benchmarks.launch.server import Server

_GAMES = """SELECT id, terms, score, loser, player0_id, player1_id FROM game_game
    WHERE status = 'finished' AND terms <> ''"""
_APPLIED = "SELECT game, player_id, score FROM game_ratingchange WHERE step IS NOT NULL"


def check_ratings(server: Server) -> list[str]:
    """A sentence for each broken promise, after a run in which nobody left a match."""
    owed, applied = Counter(_scores_owed(server.sql(_GAMES))), Counter(server.sql(_APPLIED))
    problems = [f"game={game} was not rated for player {who}" for game, who, _ in owed - applied]
    problems += [
        f"game={game} was rated wrongly for player {who}" for game, who, _ in applied - owed
    ]
    try:
        server.manage("recompute_ratings")
    except AssertionError:
        problems.append("The stored ratings do not follow from the stored results")
    return problems


def _scores_owed(games: list[Any]) -> list[tuple[str, int, float]]:
    owed = []
    for game_id, text, earlier_wins, loser, *players in games:
        terms = json.loads(text)
        length = terms.get("games", 1)
        if terms.get("rated") and terms.get("number", 1) == length:
            earlier = [int(wins) if length > 1 else 0 for wins in earlier_wins.split()]
            for seat, player in enumerate(players):
                owed.append((game_id, player, (earlier[seat] + (seat != loser)) / length))
    return owed
