"""Who is asking: the one answer for pages, the API and sockets."""

from typing import NamedTuple

from django.conf import settings
from django.http import HttpRequest
from django.utils import translation
from django.utils.translation import gettext as _

from game import limits
from game.common.refusal import Refusal
from game.common.shared_limits import browser_of, network_of, spend_shared
from game.models import Login, Player
from game.models.token import digest_in
from game.players.actions.admit import admit_guest
from game.players.credentials import BearerToken, Credential, LoginCookie
from game.players.queries.logins import require_unbanned

_FOUND = "_sixdots_actors"


class Actor(NamedTuple):
    player: Player | None
    credential: Credential | None
    language: str

    @property
    def id(self) -> int | None:
        return self.player.pk if self.player else None

    @property
    def attends(self) -> bool:
        """A bot is there when its program is, not when its author has a page open."""
        return not (self.player and self.player.is_bot) or isinstance(self.credential, BearerToken)

    def as_of_now(self) -> "Actor":
        """With no player if the credential has since become void, or another player's."""
        player = self.credential.find_player() if self.credential else None
        return self._replace(player=player if player == self.player else None)

    def require_player(self) -> Player:
        if self.player is None and isinstance(self.credential, BearerToken):
            raise Refusal("bad_token")
        if self.player is None:
            raise Refusal("not_seated", _("You were logged out. Reload the page to carry on."))
        return self.player

    def require_may_play(self) -> None:
        require_unbanned(self.require_player())


def may_play_sql(holder_sql: str) -> str:
    """A condition on the player's id, the credential's key and the time, in that order.

    As part of a write, it makes a logout or a ban hold on every process without any news.
    """
    return f"""EXISTS (SELECT 1 FROM game_player WHERE id = %s AND id = ({holder_sql})
        AND (banned_until IS NULL OR banned_until <= %s))"""


def _language() -> str:
    return translation.get_language() or settings.LANGUAGE_CODE


def _credential_of(request: HttpRequest) -> Credential | None:
    # A handshake has no session, and a login or a logout leaves the cookie behind the session.
    session = getattr(request, "session", None)
    # Pages never read a token, so none can reach the account's forms or the staff site.
    takes_tokens = session is None or request.path_info.startswith("/api/")
    if takes_tokens and (digest := digest_in(request.META.get("HTTP_AUTHORIZATION", ""))):
        return BearerToken(digest)
    cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    key = cookie if session is None else session.session_key
    return LoginCookie(key) if key else None


def _hand_back_if_void(request: HttpRequest, credential: Credential) -> bool:
    """Not for a handshake, which has no session and is read where nothing may be written."""
    is_cookie = hasattr(request, "session") and isinstance(credential, LoginCookie)
    return is_cookie and credential.key.isalnum() and Login.end_if_void(credential.key)


def actor_of(request: HttpRequest) -> Actor:
    """Looked up once a request, and again if a login or a logout changes the credential."""
    credential = _credential_of(request)
    found: dict[Credential | None, Actor] = request.__dict__.setdefault(_FOUND, {})
    if credential not in found:
        player = credential.find_player() if credential else None
        if player is None and credential and _hand_back_if_void(request, credential):
            player = credential.find_player()
        found[credential] = Actor(player, credential, _language())
    return found[credential]


def forget_actor(request: HttpRequest) -> None:
    """For when the same cookie has come to mean someone else."""
    request.__dict__.pop(_FOUND, None)


def actor_if_asked(request: HttpRequest) -> Actor | None:
    """None if nothing in this request has depended on who is asking. It makes no query."""
    if _FOUND not in request.__dict__:
        return None
    nobody = Actor(None, None, _language())
    actor: Actor = request.__dict__[_FOUND].get(_credential_of(request), nobody)
    return actor


def was_removed_meanwhile(request: HttpRequest) -> bool:
    """Whether a player whom this request has looked up has since been merged or deleted."""
    asked = {actor.id for actor in request.__dict__.get(_FOUND, {}).values()} - {None}
    return bool(asked) and Player.objects.filter(pk__in=asked, departure=None).count() < len(asked)


def current_player(request: HttpRequest) -> Player | None:
    return actor_of(request).player


def current_player_id(request: HttpRequest) -> int | None:
    return actor_of(request).id


def acting_player(request: HttpRequest) -> Player:
    """The player behind a POST: made now for a newcomer, refused if banned."""
    player = current_player(request)
    if player is None:
        spend_shared(request, limits.PLAYERS_PER_BROWSER, limits.PLAYERS_PER_ADDRESS)
        player = admit_guest(request.session)
    require_unbanned(player)
    return player


def sends_token(request: HttpRequest) -> bool:
    return isinstance(_credential_of(request), BearerToken)


def require_cookie(request: HttpRequest) -> None:
    if sends_token(request):
        message = _("A token can play, but it cannot change the account. Log in to do that.")
        raise Refusal("not_allowed", message)


def asker_of(request: HttpRequest) -> limits.Asker:
    player, network = current_player_id(request), network_of(request)
    browser = str(player) if player else browser_of(request, network)
    return limits.Asker(player, browser, network)
