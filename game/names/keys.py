"""The forms in which names are compared."""

import unicodedata
from functools import cache

# Its Unicode tables keep up with phones. Python's own are as old as the interpreter.
import regex

_STROKES = str.maketrans("Il|", "111")
_ANY_STROKE = str.maketrans("1i", "ll")
_PLAIN_LETTERS = str.maketrans("øłđıħ", "oldih")
_APOSTROPHES = str.maketrans("‘’ʼʻ", "''''")
_ACCENTS = dict.fromkeys(range(0x300, 0x370))
_UNWRITTEN = regex.compile(r"[^\p{L}\p{M}\p{N}]|\p{Variation_Selector}")


def caseless(name: str) -> str:
    """The name whatever its letter case, its spacing and the apostrophe that a keyboard gave.

    Turkish pairs İ with i and I with ı, so all four count as one letter.
    """
    return _casefolded(name).replace("i\u0307", "i").replace("ı", "i")


def login_keys(name: str) -> tuple[str, str]:
    """What an account with this name may be stored under, closest first.

    The first tells Turkish letters apart. It is stored only where `caseless` would have joined
    two existing accounts, such as İpek and ipek.
    """
    return _casefolded(name), caseless(name)


def _casefolded(name: str) -> str:
    folded = unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold())
    return " ".join(folded.translate(_APOSTROPHES).split())


def unaccented(name: str) -> str:
    bare = unicodedata.normalize("NFKD", name).translate(_ACCENTS).translate(_PLAIN_LETTERS)
    return unicodedata.normalize("NFC", bare)


def name_order(name: str) -> str:
    """For sorting a list of people."""
    return unaccented(caseless(name))


def latinised(name: str) -> str:
    """Each character as the commonest one that looks like it, in lower case."""
    return _lowered(_as_prototypes(name))


def lookalike(name: str) -> str:
    """Equal for names that a reader could take for each other.

    Capital I and small l are the same stroke; small i and capital L are not. So Ian is lan, but
    Elia is not Ella.
    """
    letters = _lowered(_as_prototypes(name).translate(_STROKES)).replace("0", "o")
    return _UNWRITTEN.sub("", letters).replace("rn", "m")


def loose_lookalike(name: str) -> str:
    """Equal also for disguises of a name that must not be used, such as Adm1n."""
    return lookalike(name).translate(_ANY_STROKE)


def _as_prototypes(name: str) -> str:
    as_typed = "".join(map(_prototype, unicodedata.normalize("NFD", name)))
    return unicodedata.normalize("NFKD", as_typed)


def _lowered(text: str) -> str:
    return "".join(map(_prototype, text.casefold())).casefold()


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
