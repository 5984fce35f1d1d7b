"""Chooses a request's language, and brings the scripts their text in it."""

import json
import re
from functools import cache
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.translation.trans_real import DjangoTranslation
from django.views.i18n import JavaScriptCatalog

_STRING = r'"(?:[^"\\]|\\.)*"'
_CALL = re.compile(rf"\b(?:n?gettext\(|n?pgettext\(\s*({_STRING}),)\s*({_STRING})")


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        if request.path_info.startswith("/admin/"):
            # The staff's pages are in no catalogue, and Django would translate its half of them.
            translation.activate(settings.LANGUAGE_CODE)
            request.LANGUAGE_CODE = settings.LANGUAGE_CODE


class TextFunctions(JavaScriptCatalog):
    """Django's `gettext` and its kin, with a language's plural rule but none of its text."""

    packages = ["game"]

    def get(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        if kwargs["language"] not in dict(settings.LANGUAGES):
            raise Http404
        with translation.override(kwargs["language"]):
            return super().get(request)

    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {"catalog": {}, "formats": {}, "plural": self.get_plural()}


def keys_in(script: str) -> list[str]:
    """What a script asks the catalogue for."""
    return [
        f"{json.loads(context)}\x04{json.loads(text)}" if context else json.loads(text)
        for context, text in _CALL.findall(script)
    ]


def with_text(script: str, language: str) -> str:
    """Each module carries its own text, so a page loads only the text that it can show."""
    catalogue = _catalogue(language)
    own = {key: catalogue[key] for key in keys_in(script) if key in catalogue}
    entries = json.dumps(own, ensure_ascii=False, separators=(",", ":"))
    # On the first line, which leaves the line numbers of errors as they are in the source.
    return f"Object.assign(django.catalog,{entries});{script}" if own else script


@cache
def _catalogue(language: str) -> dict[str, Any]:
    view = JavaScriptCatalog()
    folders = [str(each) for each in settings.LOCALE_PATHS]
    view.translation = DjangoTranslation(language, "djangojs", localedirs=folders)
    return view.get_catalog()
