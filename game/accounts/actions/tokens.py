"""Tokens, and becoming a bot."""

import secrets

import regex
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from game.common.refusal import Refusal
from game.live.news import PlayerChanged, tell_after_commit
from game.models import Member, Player, Token
from game.models.token import MAX_LABEL_LENGTH, digest_of
from game.play.queries.games import games_of
from game.players.actions.guard import on_behalf_of
from game.players.actions.lock import one_at_a_time

MOST_TOKENS = 20

_PREFIX = "sixdots_"
"""Lets people and secret scanners tell what a stray token is for."""


def clean_label(typed: str) -> str:
    label = regex.sub(r"[\s\p{Cc}\p{Cs}]+", " ", typed).strip()
    if not 0 < len(label) <= MAX_LABEL_LENGTH:
        message = ngettext(
            "Give the token a label of 1 to %(most)d character.",
            "Give the token a label of 1 to %(most)d characters.",
            MAX_LABEL_LENGTH,
        )
        raise Refusal("bad_request", message % {"most": MAX_LABEL_LENGTH})
    return label


def make_token(player: Player, typed_label: str) -> tuple[Token, str]:
    """Returns the stored row and the token itself, which cannot be found again."""
    label, secret = clean_label(typed_label), _PREFIX + secrets.token_urlsafe(32)
    with one_at_a_time(), on_behalf_of(player):
        if player.tokens.count() >= MOST_TOKENS:
            message = ngettext(
                "An account can have %(most)d token. Revoke one first.",
                "An account can have %(most)d tokens. Revoke one first.",
                MOST_TOKENS,
            )
            raise Refusal("not_allowed", message % {"most": MOST_TOKENS})
        return player.tokens.create(digest=digest_of(secret), label=label), secret


def revoke_token(player: Player, number: int) -> bool:
    """False if the player has no such token."""
    deleted, _kinds = player.tokens.filter(pk=number).delete()
    tell_after_commit(PlayerChanged(player.pk))
    return bool(deleted)


def why_not_a_bot(player: Player) -> str | None:
    """What keeps this account from becoming one."""
    if player.is_staff:
        return _("A moderator’s account cannot become a bot. Sign up a new account for your bot.")
    if games_of(player.pk).exists() or Member.objects.filter(player=player).exists():
        return _("Only an account that has never played can become a bot. Sign up a new one.")
    return None


def become_bot(player: Player) -> None:
    with one_at_a_time(), on_behalf_of(player):
        if player.is_bot:
            return
        if reason := why_not_a_bot(player):
            raise Refusal("not_allowed", reason)
        player.is_bot = True
        player.save(update_fields=["is_bot"])
        tell_after_commit(PlayerChanged(player.pk))
