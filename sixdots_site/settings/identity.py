"""Whose site this is: its name, the host's contact, and who may frame it."""

import re
import unicodedata

from sixdots_site.settings import reading

_LONGEST_NAME = 40


def _site_name() -> str:
    name = unicodedata.normalize("NFC", " ".join(reading.text("SIXDOTS_SITE_NAME").split()))
    is_text = not any(unicodedata.category(each) in ("Cc", "Cs") for each in name)
    if name and not (is_text and len(name) <= _LONGEST_NAME and any(map(str.isalpha, name))):
        reading.stop(
            f"SIXDOTS_SITE_NAME takes up to {_LONGEST_NAME} characters of UTF-8 text, with at "
            "least one letter. Write it like Oak School Sim"
        )
    return name or "Six Dots"


def _contact() -> str:
    """An email address without `mailto:`, or a web address."""
    contact = reading.text("SIXDOTS_CONTACT").removeprefix("mailto:")
    is_understood = re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+|https?://[\w\[][^\s<>]*", contact)
    if contact and not (is_understood and contact.isprintable()):
        reading.stop(
            "SIXDOTS_CONTACT takes one email address or one web address. Write it like "
            "sim@example.org or https://example.org/contact"
        )
    return contact


def _frame_ancestors() -> list[str]:
    origins = reading.text("SIXDOTS_FRAME_ANCESTORS").lower().replace(",", " ").split()
    for origin in origins:
        if not re.fullmatch(r"https?://(\*\.)?[a-z0-9-]+(\.[a-z0-9-]+)*(:\d{1,5})?/?", origin):
            reading.stop(
                f"SIXDOTS_FRAME_ANCESTORS has {origin!r}. It takes origins, each with a scheme, an "
                "ASCII host name and no path. Write it like "
                "https://moodle.example.org,https://*.example.com"
            )
    return [origin.removesuffix("/") for origin in origins]


SITE_NAME = _site_name()
CONTACT = _contact()
FRAME_ANCESTORS = _frame_ancestors()
