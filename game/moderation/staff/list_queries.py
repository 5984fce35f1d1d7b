"""What a staff list's address may ask. Django's admin would pass any lookup to the database."""

import re

from django.contrib.admin.views.main import ERROR_FLAG, IGNORED_PARAMS, PAGE_VAR, SEARCH_VAR
from django.http import QueryDict

from game.common.refusal import Refusal

MAX_SEARCH_LENGTH = 300

_WORD = re.compile(r"[\w-]{1,40}", re.ASCII)
_MOMENT = re.compile(r"2\d{3}-[\d :+-]{5,20}", re.ASCII)
_VALUES = {
    **dict.fromkeys(("", "exact", "isnull", "isempty"), _WORD),
    **dict.fromkeys(("gte", "lt"), _MOMENT),
}
"""By lookup, for those that the filters beside a list use."""


def require_offered(query: QueryDict) -> None:
    """`lookup_allowed` says which fields may be asked about; this says how."""
    if len(query.get(SEARCH_VAR, "")) > MAX_SEARCH_LENGTH:
        message = f"That search is too long. Use at most {MAX_SEARCH_LENGTH} characters."
        raise Refusal("bad_request", message)
    for name, values in query.lists():
        if name not in (*IGNORED_PARAMS, PAGE_VAR, ERROR_FLAG):
            shape = _VALUES.get(name.partition("__")[2])
            if not (shape and len(values) == 1 and shape.fullmatch(values[0])):
                raise Refusal("bad_request")
