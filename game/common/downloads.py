"""The files that visitors save."""

import csv
import io
from collections.abc import Iterable, Sequence
from typing import Literal

import regex
from django.conf import settings
from django.http import HttpResponse
from django.utils.http import content_disposition_header
from django.utils.text import slugify

Separator = Literal["comma", "semicolon"]
"""Excel expects semicolons wherever the comma is the decimal mark."""
Row = Sequence[str | float]
AS_CSV: dict[str, object] = {"responses": {200: {"content": {"text/csv": {}}}}}
"""What the API's schema says of a route that gives a spreadsheet."""


def as_download(ending: str, *, named_after: str = "") -> dict[str, str]:
    """The header that names a file, by default after the site."""
    # Django's `slugify` would drop the vowel signs of Hindi or Thai.
    words = regex.findall(r"[\p{L}\p{M}\p{N}]+", named_after)
    name = ("-".join(words) or slugify(settings.SITE_NAME, allow_unicode=True)) + ending
    return {"Content-Disposition": content_disposition_header(True, name) or ""}


def csv_download(
    rows: Iterable[Row], separator: Separator, ending: str, *, named_after: str = ""
) -> HttpResponse:
    """With a byte order mark, without which Excel takes it for the system's own encoding."""
    text, delimiter = io.StringIO(), ";" if separator == "semicolon" else ","
    csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    headers = as_download(ending, named_after=named_after)
    return HttpResponse(
        text.getvalue().encode("utf-8-sig"), "text/csv; charset=utf-8", headers=headers
    )
