"""Plural rules, as a catalogue's header states them."""

import gettext
import re
from functools import cache
from pathlib import Path

import django.conf

_RULE = re.compile(r"nplurals=(\d); plural=([^;]+);")
# Some languages have a form for millions alone.
_COUNTS = (*range(250), 1_000_000)


@cache
def counts_by_form(rule: str) -> list[list[int]]:
    """Raises ValueError if the rule cannot be read, or does not use just the forms that it has."""
    if not (parts := _RULE.fullmatch(rule)):
        raise ValueError("it cannot be read")
    form_of, forms = gettext.c2py(parts[2]), range(int(parts[1]))
    if set(map(form_of, _COUNTS)) != set(forms):
        raise ValueError("it does not use the forms that it declares")
    return [[count for count in _COUNTS if form_of(count) == form] for form in forms]


def djangos_rule(locale: str) -> str:
    folder = Path(django.conf.__file__).with_name("locale")
    return gettext.translation("django", folder, [locale]).info()["plural-forms"]


def groups_counts_alike(rule: str, other: str) -> bool:
    """Millions aside, which no sentence here counts."""

    def groups(each: str) -> set[frozenset[int]]:
        return {frozenset(form) - {_COUNTS[-1]} for form in counts_by_form(each)} - {frozenset()}

    return groups(rule) == groups(other)
