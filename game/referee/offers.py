"""What needs another player's consent: a challenge, a rematch, and taking back a turn."""

from collections.abc import Collection

from django.utils.translation import gettext as _

from game.common.refusal import Refusal
from game.referee import series
from game.referee.endings import Absences, abort, end, require_unfinished
from game.referee.match import OPEN_SEAT, Match, Offer, new_game_id
from game.referee.turns import own_plies, require_unpaused, rewind

MOST_TAKEBACKS_ASKED = 3
TIME_TO_RELOAD_MS = 3_000


def _needed_for_rematch(match: Match) -> set[int]:
    return set(match.people) - {series.leaver_to_replace(match)}


def lacks_a_player(match: Match) -> bool:
    """Whether someone whom a rematch needs has been deleted."""
    return any(match.seats[seat].player is None for seat in _needed_for_rematch(match))


def awaits_rematch_answer(match: Match, player: int) -> bool:
    offering = match.offering("rematch")
    has_to_answer = _needed_for_rematch(match).difference(offering) & set(match.seats_of(player))
    return bool(offering and has_to_answer) and not match.next_id and not lacks_a_player(match)


def offer_rematch(
    match: Match, now: int, *, player: int | None, unable: Collection[int] = ()
) -> Match:
    """Names the next game once everyone who is needed has asked for it."""
    seats = match.require_seats(player)
    if not match.terms.rematch:
        raise Refusal("not_allowed", _("This game has no rematch. Play your next game instead."))
    if not match.is_over or OPEN_SEAT in match.seats:
        raise Refusal("not_allowed", _("A rematch comes after a game has been played."))
    if match.next_id:
        return match
    offering = sorted({*match.offering("rematch"), *seats})
    offered = match._replace(offers=tuple(Offer("rematch", seat) for seat in offering))
    needed = _needed_for_rematch(offered)
    if any(match.seats[seat].player in (None, *unable) for seat in needed):
        raise Refusal("not_allowed", _("Your opponent cannot play again. Start a new game."))
    if needed.issubset(offering):
        return offered._replace(next_id=new_game_id())
    return match if offered.offers == match.offers else offered


def lapse_rematch(match: Match, now: int, *, absences: Absences, after_ms: int = 0) -> Match:
    """Withdraws the offer of a sender who has gone, where the game would start without them."""
    for seat in match.offering("rematch") if match.terms.rematch_lapses else ():
        if seat in absences and now - absences[seat] >= after_ms:
            match = decline(match, now, player=match.seats[seat].player)
    return match


def takeback(
    match: Match, now: int, *, player: int | None, allow: bool | None = None, may_ask: bool = True
) -> Match:
    """Grants the opponent's request if there is one, and otherwise makes one.

    `allow` says which of the two is meant, so that a message that comes late is not the other.
    """
    seat = match.require_seats(player)[0]
    if not match.terms.takebacks:
        raise Refusal("not_allowed", _("This game has no takebacks."))
    require_unfinished(match)
    require_unpaused(match)
    asking = match.offering("takeback")
    if seat in asking or (asking and allow is False):
        return match
    if asking:
        last = own_plies(match, asking)[-1]
        rewound = rewind(match, now, last - last % match.variant.lines_per_turn)
        # Kept until the next line, so that a second press is not taken for a request.
        return rewound._replace(offers=(Offer("granted_takeback", seat),))
    if allow and Offer("granted_takeback", seat) in match.offers:
        return match
    if allow:
        raise Refusal("not_allowed", _("That request is no longer open."))
    if not may_ask:
        raise Refusal("not_allowed", _("This game has no takebacks."))
    if not own_plies(match, [seat]):
        raise Refusal("not_allowed", _("You have no line to take back."))
    if any(offer.seat == seat for offer in match.offers):
        raise Refusal("not_allowed", _("You can ask once another line has been drawn."))
    if match.takebacks_asked.count(seat) >= MOST_TAKEBACKS_ASKED:
        raise Refusal("not_allowed", _("You have asked for a takeback often enough in this game."))
    return match._replace(
        offers=(*match.offers, Offer("takeback", seat)),
        takebacks_asked=(*match.takebacks_asked, seat),
    )


def decline(match: Match, now: int, *, player: int | None) -> Match:
    """Withdraws the player's own offer or, if they have none, refuses the others'."""
    if match.terms.challenge and match.status == "waiting" and match.seats_of(player):
        return abort(match, now, player=player)
    if match.challenges(player):
        return match if match.is_over else end(match, now, "declined")
    seat = match.require_seats(player)[0]
    offering = match.offering("rematch" if match.is_over else "takeback")
    if match.next_id or not offering:
        return match
    closing = [seat] if seat in offering else offering
    return match.with_news_for(set(closing) - {seat})._replace(
        offers=tuple(
            offer._replace(closed_by=seat) if offer.seat in closing else offer
            for offer in match.offers
        )
    )


def mark_seen(match: Match, now: int, *, player: int | None) -> Match:
    # A question stays in the chooser's list until it is answered.
    seats = set(match.require_seats(player)) - {match.terms.chooser}
    unseen = tuple(seat for seat in match.unseen if seat not in seats)
    return match if unseen == match.unseen else match._replace(unseen=unseen)
