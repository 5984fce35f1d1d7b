"""Chooses a request's language, and brings the scripts their text in it."""

import json
import re
from functools import cache
from typing import Any

from django.conf import settings
from django.http import HttpRequest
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


class _WithoutText(JavaScriptCatalog):
    def get_context_data(self, **kwargs: Any) -> dict[str, Any]:
        return {"catalog": {}, "formats": {}, "plural": self.get_plural()}


def text_functions(language: str) -> bytes:
    """Django's `gettext` and its kin, with a language's plural rule but none of its text."""
    view = _WithoutText(translation=_translation(language))
    return view.render_to_response(view.get_context_data()).content


def keys_in(script: str) -> list[str]:
    """What a script asks the catalogue for."""
    return [
        f"{json.loads(context)}\x04{json.loads(text)}" if context else json.loads(text)
        for context, text in _CALL.findall(script)
    ]


def text_for(source: str, language: str) -> str:
    """Each script begins with its own text, so a page loads only the text that it can show."""
    catalogue = _catalogue(language)
    own = {key: catalogue[key] for key in keys_in(source) if key in catalogue}
    entries = json.dumps(own, ensure_ascii=False, separators=(",", ":"))
    # With no line break, which leaves the line numbers of errors as they are in the file.
    return f"Object.assign(django.catalog,{entries});" if own else ""


@cache
def _translation(language: str) -> DjangoTranslation:
    folders = [str(each) for each in settings.LOCALE_PATHS]
    return DjangoTranslation(language, "djangojs", localedirs=folders)


@cache
def _catalogue(language: str) -> dict[str, Any]:
    return JavaScriptCatalog(translation=_translation(language)).get_catalog()
