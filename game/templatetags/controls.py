"""Tags for the controls and cards that many pages repeat."""

from django import template
from django.forms.utils import flatatt
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString

from game.templatetags.assets import icon
from game.templatetags.diagrams import diagram

register = template.Library()


@register.simple_tag
def radio(
    name: str, value: str | int, label: str = "", chosen: str | int | None = None, **data: str
) -> SafeString:
    """One of a row of `.segments`. More keywords become `data-` attributes of its label."""
    return format_html(
        '<label{}><input type="radio"{}>{}</label>',
        flatatt({f"data-{key}": each for key, each in data.items()}),
        flatatt({"name": name, "value": str(value), "checked": value == chosen}),
        label or str(value),
    )


@register.simple_tag
def action(
    name: str,
    label: str,
    look: str = "primary grow",
    before: str = "",
    after: str = "",
    href: str = "",
    shown: bool = False,
) -> SafeString:
    """A button, or with `href` a link, that a script finds by `name` and shows when it applies.

    `before` and `after` are icons. A `square` one shows only its icon.
    """
    attributes = {"id": name, "class": f"button {look}", "hidden": not shown}
    attributes |= {"href": href} if href else {"type": "button"}
    is_square = "square" in look
    attributes |= {"aria-label": label} if is_square else {}
    return format_html(
        "<{0}{1}>{2}{3}{4}</{0}>",
        "a" if href else "button",
        flatatt(attributes),
        before and icon(before),
        "" if is_square else format_html("<span>{}</span>", label),
        after and icon(after),
    )


@register.simple_block_tag
def topic(
    content: SafeString, picture: str, title: str, text: str, dots: int = 6, length: str = ""
) -> str:
    """A card of `topics.css`. It holds links, the first of which is its main button."""
    facts = {"picture": picture, "title": title, "text": text, "dots": dots, "length": length}
    return render_to_string("topic.html", {"links": content, **facts})


@register.simple_tag
def plate(picture: str, title: str, text: str) -> SafeString:
    """A rule or a tip of the How to play page."""
    markup = "<li>{}<div><h3>{}</h3><p>{}</p></div></li>"
    return format_html(
        markup, render_to_string("diagram.svg", diagram(picture, letters=True)), title, text
    )
