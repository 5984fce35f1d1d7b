"""What a game has for one person to do or to read. A game is at most one item of their list."""

from typing import Literal

from game.referee import series
from game.referee.match import Match, Offer
from game.referee.offers import awaits_rematch_answer

Kind = Literal[
    # To answer.
    "turn",
    "begun",
    "round",
    "decider",
    "takeback",
    "challenge",
    "rematch",
    # To read.
    "takeback_refused",
    "rematch_refused",
    "declined",
    "expired",
    "called_off",
    "won",
    "lost",
    "drawn",
]
REQUESTS: tuple[Kind, ...] = ("takeback", "challenge", "rematch")
NEWS: tuple[Kind, ...] = (
    *("takeback_refused", "rematch_refused", "declined", "expired", "called_off"),
    *("won", "lost", "drawn"),
)
"""These wait only until they are seen."""


def what_waits(match: Match, player: int, *, with_rematch: bool = True) -> Kind | None:
    """Nobody waits in a game on one device, and a class or an arena tells its members itself."""
    if not match.terms.presence or (match.terms.event and not match.terms.event_round):
        return None
    if match.challenges(player):
        return None if match.is_over else "challenge"
    [seat, *_] = match.seats_of(player) or [None]
    if seat is None or match.next_id:
        return None
    if not match.is_over:
        return _in_play(match, seat) if match.is_running else None
    if seat == match.terms.chooser:
        return "decider"
    if with_rematch and awaits_rematch_answer(match, player):
        return "rematch"
    return _ending(match, seat) if seat in match.unseen and not match.is_void else None


def _in_play(match: Match, seat: int) -> Kind | None:
    if set(match.offering("takeback")) - {seat}:
        return "takeback"
    if seat in match.unseen:
        return "takeback_refused"
    if match.terms.event_round and not match.round and not match.position.ply:
        return "round"
    if match.turn == seat:
        return "turn"
    return None if match.has_moved(seat) else "begun"


def _ending(match: Match, seat: int) -> Kind:
    if any(_is_refused(offer) for offer in match.offers if offer.seat == seat):
        return "rematch_refused"
    if match.status == "aborted":
        return match.reason if match.reason in ("declined", "expired") else "called_off"
    return outcome(match, seat)


def _is_refused(offer: Offer) -> bool:
    return offer.closed_by not in (None, offer.seat)


def outcome(finished: Match, seat: int) -> Literal["won", "lost", "drawn"]:
    """Of a single game, or of the match that it ended."""
    if finished.terms.games > 1:
        winner = series.match_winner(finished)
        return "drawn" if winner is None else "won" if winner == seat else "lost"
    return "drawn" if finished.is_drawn else "lost" if finished.loser == seat else "won"
