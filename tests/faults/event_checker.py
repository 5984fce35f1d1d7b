"""Audits the members of events against the games that are stored for them."""

from collections.abc import Iterator
from itertools import pairwise

from tests.faults.ledger import StoredGame, StoredMember


def check_events(members: list[StoredMember], stored: dict[str, StoredGame]) -> list[str]:
    """A sentence for each broken promise."""
    in_order = sorted(stored.items(), key=lambda item: item[1].created_at)
    problems = []
    for member in members:
        own = {
            game_id: game
            for game_id, game in in_order
            if game.event == member.event_id and member.player_id in game.players
        }
        found = [*check_one_game_at_a_time(own), *_check_standing(member, own)]
        problems += [f"player={member.player_id} in {member.event_id} {each}" for each in found]
    return problems


def check_one_game_at_a_time(in_order: dict[str, StoredGame]) -> Iterator[str]:
    for (game_id, game), (next_id, following) in pairwise(in_order.items()):
        if game.finished_at is None or game.finished_at > following.created_at:
            yield f"was in two games at once: {game_id} and {next_id}"
    for game_id, game in in_order.items():
        if game.players[0] == game.players[1]:
            yield f"was paired with themselves in {game_id}"


def _check_standing(member: StoredMember, in_order: dict[str, StoredGame]) -> Iterator[str]:
    wins = losses = points = in_a_row = 0
    unfinished = ""
    for game_id, game in in_order.items():
        if game.finished_at is None:
            unfinished = game_id
        elif "event_round" in game.terms:
            # A tournament stores no score. Its own checker audits what it shows.
            continue
        elif game.view.loser == game.players.index(member.player_id):
            losses, in_a_row = losses + 1, 0
        elif game.view.loser is not None:
            is_class = game.terms.get("private")
            points += 1 if is_class else 4 if in_a_row >= 2 else 2
            wins, in_a_row = wins + 1, in_a_row + 1
    given = member._replace(game=unfinished, wins=wins, losses=losses, points=points)
    if member != given:
        yield f"stands at {member}, but the games give {given}"
