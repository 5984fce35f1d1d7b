"""The page on which an account makes and revokes tokens, and becomes a bot."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from game import limits
from game.accounts.actions import tokens
from game.accounts.forms import form_page
from game.common.numbers import whole_number
from game.common.refusal import Refusal
from game.models import Player
from game.models.token import MAX_LABEL_LENGTH
from game.players.actor import acting_player, actor_of


@login_required
@form_page
def tokens_page(request: HttpRequest) -> HttpResponse:
    """A new token is in the answer to the form itself, so no session or cookie ever holds it."""
    player = actor_of(request).require_player()
    context = _make(request, player) if request.method == "POST" else {}
    context |= {
        "tokens": player.tokens.order_by("-pk"),
        "longest_label": MAX_LABEL_LENGTH,
        "why_not_a_bot": tokens.why_not_a_bot(player),
    }
    return render(request, "people/tokens.html", context)


def _make(request: HttpRequest, player: Player) -> dict[str, Any]:
    typed = request.POST.get("label", "")
    limits.TOKENS_PER_PLAYER.spend(player.pk)
    try:
        # Reloading the answer sends the form again, which must not make another.
        if player.tokens.filter(label=tokens.clean_label(typed)).exists():
            problem = _("You have a token with that label. If you have lost it, revoke it first.")
            return {"problem": problem, "typed": typed}
        made, secret = tokens.make_token(acting_player(request), typed)
    except Refusal as refusal:
        return {"problem": refusal.message, "typed": typed}
    return {"made": made, "secret": secret}


@login_required
@require_POST
def revoke(request: HttpRequest) -> HttpResponse:
    number = whole_number(request.POST.get("token", ""))
    if tokens.revoke_token(actor_of(request).require_player(), number):
        messages.success(request, _("The token is revoked. Nothing can use it any more."))
    return redirect("tokens")


@login_required
@require_POST
def become_bot(request: HttpRequest) -> HttpResponse:
    try:
        tokens.become_bot(acting_player(request))
    except Refusal as refusal:
        messages.warning(request, refusal.message)
    return redirect("tokens")
