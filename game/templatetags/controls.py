"""Tags for the controls and cards that many pages repeat."""

from django import template
from django.forms.utils import flatatt
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from game.templatetags.assets import icon
from game.templatetags.diagrams import diagram

register = template.Library()


def _flat(attributes: dict[str, str | bool]) -> str:
    """A keyword such as `data_tool` becomes `data-tool`."""
    return flatatt({name.replace("_", "-"): value for name, value in attributes.items()})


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
def switch(label: str, **attributes: str | bool) -> SafeString:
    markup = '<label class="switch">{}<input type="checkbox"{}></label>'
    return format_html(markup, label, _flat(attributes))


@register.simple_tag
def button(
    label: str, look: str = "", before: str = "", after: str = "", **attributes: str | bool
) -> SafeString:
    """A button for a script, or with `href` a link.

    `before` and `after` are icons. A `square` one shows only its icon.
    """
    is_link, is_square = "href" in attributes, "square" in look
    attributes |= {"class": f"button {look}".strip()}
    attributes |= {} if is_link else {"type": "button"}
    attributes |= {"aria_label": label} if is_square else {}
    return format_html(
        "<{0}{1}>{2}{3}{4}</{0}>",
        "a" if is_link else "button",
        _flat(attributes),
        before and icon(before),
        "" if is_square else format_html("<span>{}</span>", label),
        after and icon(after),
    )


@register.simple_tag
def action(name: str, label: str, look: str = "primary grow", **more: str) -> SafeString:
    """A `button` that a script finds by `name`, and shows when it applies."""
    return button(label, look, id=name, hidden=True, **more)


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


@register.simple_block_tag
def plan_step(content: SafeString, start: int, end: int) -> SafeString:
    """One part of a lesson plan, with its minutes."""
    minutes = _("%(start)s–%(end)s min") % {"start": start, "end": end}
    return format_html('<li><p class="minutes">{}</p><div>{}</div></li>', minutes, content)


@register.simple_block_tag
def capture(content: SafeString) -> SafeString:
    """With `as`, keeps what it encloses for later in the page."""
    return SafeString(content.strip())
