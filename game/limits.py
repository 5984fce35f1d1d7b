"""Every rate limit. Counts live in the cache, which is Redis when there is one."""

import ipaddress
import math
import time
from contextlib import suppress
from typing import NamedTuple

from django.conf import settings
from django.core.cache import cache
from django.utils.translation import ngettext

from game.common.refusal import Refusal


def _too_fast(limit: str, seconds: float) -> Refusal:
    wait = max(1, math.ceil(seconds))
    message = ngettext(
        "That was too fast. Try again in %(wait)d second.",
        "That was too fast. Try again in %(wait)d seconds.",
        wait,
    )
    return Refusal("rate_limited", message % {"wait": wait}, retry_after=wait, limit=limit)


class Limit(NamedTuple):
    """No more than `most` in each window of `seconds`, over all processes."""

    name: str
    most: int
    seconds: int

    def spend(self, who: int | str) -> None:
        if not settings.RATE_LIMITS:
            return
        key, seconds_left = self._window(who)
        try:
            spent = 1 if cache.add(key, 1, self.seconds) else cache.incr(key)
        except ValueError:
            # The count was evicted between the two calls.
            return
        if spent > self.most:
            raise _too_fast(self.name, seconds_left)

    def require_unspent(self, who: int | str) -> None:
        """Refuses as `spend` would, but costs nothing."""
        key, seconds_left = self._window(who)
        if settings.RATE_LIMITS and cache.get(key, 0) >= self.most:
            raise _too_fast(self.name, seconds_left)

    def refund(self, who: int | str) -> None:
        """For limits on failures: paying first stops many tries from slipping in at once."""
        if settings.RATE_LIMITS:
            with suppress(ValueError):
                cache.decr(self._window(who)[0])

    def _window(self, who: int | str) -> tuple[str, float]:
        window, elapsed = divmod(time.time(), self.seconds)
        return f"limit:{self.name}:{who}:{window:.0f}", self.seconds - elapsed


class Asker(NamedTuple):
    """Whom a limit counts against, narrowest first."""

    player: int | None
    browser: str
    network: str


class Allowance:
    """One socket's limit: `burst` at once, refilled at `per_second`."""

    __slots__ = ("_burst", "_left", "_name", "_per_second", "_refilled_at")

    def __init__(self, burst: int, per_second: float, name: str = "socket-messages") -> None:
        self._name = name
        self._burst = burst
        self._per_second = per_second
        self._left = float(burst)
        self._refilled_at = time.monotonic()

    def spend(self, count: float = 1) -> None:
        self._refill()
        if self._left >= count:
            self._left -= count
        elif settings.RATE_LIMITS:
            raise _too_fast(self._name, (count - self._left) / self._per_second)

    def borrow(self, count: int) -> float:
        """Spends without refusing. Returns the seconds until any debt is made good."""
        self._refill()
        self._left -= count
        return max(0.0, -self._left / self._per_second)

    def _refill(self) -> None:
        now = time.monotonic()
        self._left = min(self._burst, self._left + (now - self._refilled_at) * self._per_second)
        self._refilled_at = now


def network_of(address: str) -> str:
    """What a per-address limit counts by. One IPv6 customer holds a whole /64."""
    try:
        parsed = ipaddress.ip_address(address)
    except ValueError:
        return "unknown"
    if parsed.version == 4 or parsed.ipv4_mapped:
        return str(getattr(parsed, "ipv4_mapped", None) or parsed)
    return str(ipaddress.ip_network((int(parsed), 64), strict=False))


PLAYERS_PER_BROWSER = Limit("browser-players", 300, 600)
PLAYERS_PER_ADDRESS = Limit("players", 1200, 600)
GAMES_PER_PLAYER = Limit("games", 60, 60)
GAMES_PER_ADDRESS = Limit("address-games", 1200, 60)
CHALLENGES_PER_PLAYER = Limit("challenges", 120, 600)
SEEKS_PER_PLAYER = Limit("seeks", 300, 60)
BLOCKS_PER_PLAYER = Limit("blocks", 60, 60)
SOCKETS_PER_BROWSER = Limit("browser-sockets", 600, 60)
SOCKETS_PER_ADDRESS = Limit("sockets", 2400, 60)
MESSAGES_PER_PLAYER = Limit("messages", 1200, 60)
PHRASES_PER_PLAYER = Limit("phrases", 12, 60)
POLLS_PER_BROWSER = Limit("browser-polls", 15_000, 60)
POLLS_PER_ADDRESS = Limit("polls", 60_000, 60)
HINTS_PER_PLAYER = Limit("hints", 60, 60)
ANALYSES_PER_BROWSER = Limit("browser-analyses", 2400, 60)
ANALYSES_PER_ADDRESS = Limit("analyses", 9000, 60)
PROGRESS_PER_PLAYER = Limit("progress", 240, 60)
MISSED_WINS_PER_PLAYER = Limit("missed-wins", 120, 60)
EVENTS_PER_PLAYER = Limit("events", 30, 600)
EVENTS_PER_ADDRESS = Limit("address-events", 300, 600)
EVENT_REQUESTS_PER_PLAYER = Limit("event-requests", 600, 60)
TASKS_PER_PLAYER = Limit("tasks", 120, 60)
WRONG_CODES_PER_BROWSER = Limit("codes", 20, 60)
WRONG_CODES_PER_ADDRESS = Limit("address-codes", 1000, 600)
GROUP_CHANGES_PER_PLAYER = Limit("group-changes", 600, 600)
WRONG_CARDS_PER_BROWSER = Limit("cards", 20, 60)
WRONG_ENDINGS_PER_CARD = Limit("card-endings", 15, 900)
SITTINGS_PER_CARD = Limit("card-sittings", 120, 600)
SAVES_PER_PLAYER = Limit("saves", 20, 60)
RENAMES_PER_PLAYER = Limit("renames", 20, 60)
TOKENS_PER_PLAYER = Limit("tokens", 60, 600)
PREVIEWS_PER_BROWSER = Limit("browser-previews", 60, 60)
PREVIEWS_PER_ADDRESS = Limit("previews", 120, 60)
REPORTS_PER_PLAYER = Limit("reports", 20, 600)
REPORTS_PER_ADDRESS = Limit("address-reports", 600, 600)
SIGN_UPS_PER_BROWSER = Limit("browser-sign-ups", 75, 600)
SIGN_UPS_PER_ADDRESS = Limit("sign-ups", 300, 600)
WRONG_PASSWORDS_PER_NAME_AND_ADDRESS = Limit("guesses", 8, 300)
WRONG_PASSWORDS_PER_NAME = Limit("name-guesses", 60, 900)
WRONG_PASSWORDS_PER_BROWSER = Limit("browser-guesses", 75, 300)
WRONG_PASSWORDS_PER_ADDRESS = Limit("address-guesses", 300, 300)
RESETS_PER_EMAIL = Limit("resets", 5, 900)
RESETS_PER_BROWSER = Limit("browser-resets", 30, 900)
RESETS_PER_ADDRESS = Limit("address-resets", 90, 900)
CONFIRMATIONS_PER_ACCOUNT = Limit("confirmations", 5, 900)
CONFIRMATIONS_PER_EMAIL = Limit("email-confirmations", 50, 900)
DOWNLOADS_PER_PLAYER = Limit("downloads", 10, 600)
SUBSCRIPTIONS_PER_PLAYER = Limit("subscriptions", 120, 60)

MESSAGE_BURST, MESSAGES_PER_SECOND = 200, 20
PHRASE_BURST, PHRASES_PER_SECOND = 4, 0.2
