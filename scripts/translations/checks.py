"""What can be wrong with a catalogue."""

import re
from collections.abc import Iterator

import polib

from scripts.translations.catalogues import forms_of, key_of
from scripts.translations.plurals import counts_by_form, djangos_rule, groups_counts_alike

PLACEHOLDER = re.compile(r"%\(\w+\)[sd]")
TAG = re.compile(r"<(/?)(\w+)[^<>]*>")


def problems_in(catalogue: polib.POFile) -> Iterator[str]:
    rule = catalogue.metadata.get("Plural-Forms", "")
    try:
        if not groups_counts_alike(rule, djangos_rule(catalogue.metadata["Language"])):
            raise ValueError("it is not this language’s")
    except ValueError as reason:
        yield f"bad plural rule: {reason}"
        return
    for entry in catalogue:
        if problem := problem_with(entry, rule):
            yield f"{problem}: {entry.msgid!r}"


def differences(catalogue: polib.POFile, source: polib.POFile) -> Iterator[str]:
    has, needs = set(map(key_of, catalogue)), set(map(key_of, source))
    yield from (f"missing: {key}" for key in sorted(needs - has))
    yield from (f"stale: {key}" for key in sorted(has - needs))


def problem_with(entry: polib.POEntry, rule: str) -> str | None:
    forms = forms_of(entry)
    counts = counts_by_form(rule) if entry.msgid_plural else [[]]
    if entry.obsolete:
        return "stale"
    if entry.fuzzy:
        return "fuzzy"
    if len(forms) != len(counts):
        return f"needs {len(counts)} plural forms"
    if not all(map(str.strip, forms)):
        return "missing"
    for text, its_counts in zip(forms, counts, strict=True):
        problem = _placeholder_problem(entry, text, its_counts) or _markup_problem(entry, text)
        if problem:
            return problem
    return None


def _placeholder_problem(entry: polib.POEntry, text: str, counts: list[int]) -> str | None:
    source = entry.msgid_plural or entry.msgid
    offered, used = PLACEHOLDER.findall(source), set(PLACEHOLDER.findall(text))
    needed = set(offered)
    if counts and max(counts) <= 1:
        needed &= set(PLACEHOLDER.findall(entry.msgid))
    if len(counts) == 1:
        # A form for one number may spell it out, as Arabic's do. The count comes last in English.
        needed -= set(offered[-1:])
    if wrong := (used - set(offered)) | (needed - used):
        return f"wrong placeholder {' '.join(sorted(wrong))}"
    if _has_bare_percent(text) and not _has_bare_percent(source):
        return "wrong placeholder %"
    return None


def _has_bare_percent(text: str) -> bool:
    return "%" in PLACEHOLDER.sub("", text).replace("%%", "")


def _markup_problem(entry: polib.POEntry, text: str) -> str | None:
    """Templates trust a translation, even inside an attribute's quotes."""
    if _tags(text) != _tags(entry.msgid):
        return "markup differs"
    opened: list[str] = []
    for closes, name in TAG.findall(text):
        if not closes:
            opened.append(name)
        elif not opened or opened.pop() != name:
            return "markup is out of order"
    if added := set('<>"&') & set(TAG.sub("", text)) - set(TAG.sub("", entry.msgid)):
        return f"markup character {' '.join(sorted(added))}"
    return None


def _tags(text: str) -> list[str]:
    return sorted(tag[0] for tag in TAG.finditer(text))
