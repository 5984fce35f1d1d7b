"""The names of the files that visitors save."""

from django.conf import settings
from django.utils.http import content_disposition_header
from django.utils.text import slugify


def as_download(ending: str) -> dict[str, str]:
    """The header that names a file after the site."""
    name = slugify(settings.SITE_NAME, allow_unicode=True) + ending
    return {"Content-Disposition": content_disposition_header(True, name) or ""}
