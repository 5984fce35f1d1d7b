"""Reads, merges and writes catalogues."""

from pathlib import Path

import polib

from scripts.translations.plurals import counts_by_form, djangos_rule

ROOT = Path(__file__).parents[2]
LOCALE = ROOT / "frontend/locale"
DOMAINS = ("django", "djangojs")

Key = tuple[str, str, str]


def locales() -> list[str]:
    return sorted(each.parent.name for each in LOCALE.glob("*/LC_MESSAGES"))


def catalogue_path(locale: str, domain: str, folder: Path = LOCALE) -> Path:
    return folder / locale / "LC_MESSAGES" / f"{domain}.po"


def key_of(entry: polib.POEntry | polib.MOEntry) -> Key:
    return entry.msgctxt or "", entry.msgid, entry.msgid_plural


def forms_of(entry: polib.POEntry | polib.MOEntry) -> list[str]:
    if entry.msgid_plural:
        return [text for _form, text in sorted(entry.msgstr_plural.items())]
    return [entry.msgstr]


def set_forms(entry: polib.POEntry, forms: list[str]) -> None:
    if entry.msgid_plural:
        entry.msgstr_plural = dict(enumerate(forms))
    else:
        (entry.msgstr,) = forms


def load(path: Path) -> polib.POFile:
    """An empty catalogue if there is no such file yet."""
    if path.exists():
        return polib.pofile(path)
    catalogue, locale = polib.POFile(), path.parents[1].name
    catalogue.metadata = {
        "Language": locale,
        "Content-Type": "text/plain; charset=UTF-8",
        "Plural-Forms": djangos_rule(locale),
    }
    return catalogue


def refreshed(old: polib.POFile, source: polib.POFile) -> polib.POFile:
    """The source's entries, with the translations of those whose English has not changed."""
    known = {key_of(entry): entry for entry in old}
    form_count = len(counts_by_form(old.metadata["Plural-Forms"]))
    new = polib.POFile(wrapwidth=0)
    new.header, new.metadata = old.header, old.metadata
    for wanted in source:
        context, text, plural = key_of(wanted)
        entry = polib.POEntry(msgctxt=context or None, msgid=text, msgid_plural=plural)
        entry.comment, entry.occurrences = wanted.comment, wanted.occurrences
        if before := known.get(key_of(wanted)):
            set_forms(entry, forms_of(before))
            entry.tcomment, entry.flags = before.tcomment, before.flags
        else:
            set_forms(entry, [""] * (form_count if plural else 1))
        new.append(entry)
    return new


def save(catalogue: polib.POFile, path: Path) -> None:
    """The compiled file is committed too, so that playing needs no compiler."""
    path.parent.mkdir(parents=True, exist_ok=True)
    catalogue.save(str(path), newline="\n")
    catalogue.save_as_mofile(str(path.with_suffix(".mo")))
