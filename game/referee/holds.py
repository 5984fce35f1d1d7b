"""A game that waits for a player who has dropped out, and the rulings of its event's host."""

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee import clocks
from game.referee.endings import DESERTED_AFTER_MS, Absences, end, long_gone
from game.referee.match import Match


def follow_absences(match: Match, now: int, *, absences: Absences) -> Match:
    """Holds the game, lets it go on or, after an hour with no ruling, calls it off."""
    if match.held_for is None:
        # Until everyone has moved, the deadline for first moves frees the one who stayed.
        gone = {} if match.is_opening else dict(long_gone(match, now, absences))
        return _set_held(match, now, min(gone, key=gone.__getitem__)) if gone else match
    if match.is_paused:
        return match
    if not absences:
        return _set_held(match, now, None)._replace(resumed_at=now)
    if now - match.waiting_since >= DESERTED_AFTER_MS:
        return end(match, now, "abandoned", by=match.held_for)
    return match if match.held_for in absences else match._replace(held_for=min(absences))


def _set_held(match: Match, now: int, seat: int | None) -> Match:
    return match._replace(held_for=seat, clocks=clocks.clocks_at(match, now), waiting_since=now)


def forfeit(match: Match, now: int, *, seat: int) -> Match:
    """The absent player loses. The host names the seat, since the hold may have changed."""
    if match.held_for != seat:
        raise Refusal("not_allowed", _("That player is back, so the game goes on."))
    return end(match, now, "abandoned", seat, by=seat)


def set_void(match: Match, now: int, *, is_void: bool) -> Match:
    if match.status != "finished":
        raise Refusal("not_allowed", _("That game has no result."))
    return match if match.is_void == is_void else match._replace(is_void=is_void)
