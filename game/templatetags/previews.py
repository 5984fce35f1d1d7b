"""The address of the picture for a shared link."""

from django import template
from django.templatetags.static import static
from django.urls import reverse

from game.play.views.previews import has_preview
from game.referee.match import Match

register = template.Library()


@register.simple_tag
def preview_path(match: Match) -> str:
    """Undo can give a game another ending, so the address names the revision."""
    if not has_preview(match):
        return static("img/preview.png")
    return f"{reverse('game-preview', args=[match.id])}?revision={match.revision}"
