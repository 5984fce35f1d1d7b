"""The forms in which names are compared."""

import unicodedata
from functools import cache

_ASCII_LOOKALIKES = str.maketrans("01i|", "olll")
_PLAIN_LETTERS = str.maketrans("øłđıħ", "oldih")
_APOSTROPHES = str.maketrans("‘’ʼʻ", "''''")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))


def caseless(name: str) -> str:
    """The name whatever its letter case, its spacing and the apostrophe that a keyboard gave."""
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.translate(_APOSTROPHES).split())


def unaccented(name: str) -> str:
    bare = unicodedata.normalize("NFKD", name).translate(_ACCENTS).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", bare)


def searchable(name: str) -> str:
    """Lower-case words without accents, so that "jose o'neill" finds "José O’Neill"."""
    text = unaccented(caseless(name)).replace("-", " ")
    return " ".join("".join(char for char in text if char == " " or _is_written(char)).split())


def latinised(name: str) -> str:
    """Each character as the commonest one that looks like it, in lower case."""
    as_typed = "".join(map(_prototype, unicodedata.normalize("NFD", name)))
    return "".join(map(_prototype, unicodedata.normalize("NFKD", as_typed).casefold())).casefold()


def lookalike(name: str) -> str:
    """Equal for names that a reader could take for each other."""
    letters = latinised(name).translate(_ASCII_LOOKALIKES)
    return "".join(filter(_is_written, letters)).replace("rn", "m")


def _is_written(char: str) -> bool:
    is_selector = "VARIATION SELECTOR" in unicodedata.name(char, "")
    return unicodedata.category(char)[0] in "LMN" and not is_selector


def _prototype(char: str) -> str:
    return char if char.isascii() else _prototypes().get(char, char)


@cache
def _prototypes() -> dict[str, str]:
    """Unicode's table of confusable characters, loaded when a name first leaves ASCII."""
    from confusable_homoglyphs.confusables import confusables_data

    # The table lists each pair both ways, and wraps right-to-left characters in marks.
    alike = {
        char.strip("\u200e"): [glyph["c"].strip("\u200e") for glyph in glyphs]
        for char, glyphs in confusables_data.items()
    }
    table = {
        char: min((char, *glyphs), key=lambda each: (not each.isascii(), -len(alike[each]), each))
        for char, glyphs in alike.items()
        if len(char) == 1
    }
    # Unicode sets small capitals apart from their letters; a reader does not.
    small_capitals = zip("ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢ", "abcdefghijklmnoprstuvwyz", strict=True)
    return table | dict(small_capitals)
