"""The one way to say no: a code for programs and a sentence for people."""

from typing import Any

from django.utils.translation import gettext_lazy as _

_STATUS_AND_MESSAGE = {
    "bad_message": (400, _("That message was not understood. Reload the page and try again.")),
    "bad_request": (400, _("That request was not understood. Check it and try again.")),
    "bad_name": (400, _("That name cannot be used. Try another.")),
    "not_solved": (400, _("This board has too many positions, so they are not solved.")),
    "bad_token": (401, _("That token is unknown or revoked. Make one at /account/tokens.")),
    "csrf": (403, _("This page has gone stale, or cookies are off. Reload it and try again.")),
    "banned": (403, _("A moderator has suspended you from playing.")),
    "fair_play": (403, _("This position is from a game you are still playing. Finish it first.")),
    "not_allowed": (403, _("You cannot do that in this game.")),
    "not_owner": (403, _("Only the player who built a streak can save it.")),
    "not_seated": (403, _("You are watching this game, so you cannot play in it.")),
    "not_found": (404, _("There is nothing at this address. Check the link.")),
    "bad_method": (405, _("This address does not take that HTTP method.")),
    "already_saved": (409, _("This streak is already in the Hall of Fame.")),
    "finale_at_stake": (
        409,
        _("This position could help in your finale game. If you look, that game will not count."),
    ),
    "full": (409, _("Every seat is taken, but you can watch.")),
    "game_over": (409, _("This game is over. Start another.")),
    "line_taken": (409, _("That line is already drawn. Choose a free one.")),
    "name_taken": (409, _("Someone here has that name. Add the first letter of your last name.")),
    "no_streak": (409, _("A streak can be saved once it has ended with at least one win.")),
    "not_your_turn": (409, _("It is not your turn yet.")),
    "paused": (409, _("The games are paused. Wait for them to go on.")),
    "stale_ply": (409, _("The game has moved on. Look at the board and try again.")),
    "working_out": (409, _("This board is being solved for the first time. It will not be long.")),
    "too_large": (413, _("That request is too large. Send less.")),
    "rate_limited": (429, _("That was too fast. Wait a moment and try again.")),
    "unavailable": (503, _("The server cannot save right now. Nothing is lost; try again soon.")),
}


class Refusal(Exception):
    """`message` replaces the code's usual sentence; `details` travel beside it."""

    def __init__(self, code: str, message: str | None = None, **details: Any) -> None:
        super().__init__(code)
        self.code = code
        self.status, usual = _STATUS_AND_MESSAGE[code]
        self.message = message or str(usual)
        self.details = details

    def as_json(self) -> dict[str, Any]:
        return {"code": self.code, "message": self.message, **self.details}
