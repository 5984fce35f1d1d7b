"""Text that tends to break a parser, a database or a page, and seeded helpings of it."""

import os
import random

EXHAUSTIVE = bool(os.environ.get("SIXDOTS_TEST_EXHAUSTIVE"))

ALWAYS = ["a\0b", "9" * 5_000]
"""PostgreSQL refuses the first, and `int` the second."""
OTHERS = [
    *("", " ", "a", "0", "-1", "1.5", "1e9", "nan", "²", "٣", "2147483648", "9" * 19, "z" * 12),
    *("http://[", "//[1:2]/", "/\\[", "javascript:x", "https://[::1]:x/", "/" + "é" * 2_100),
    *("%", "%s%(a)s", "{0}{a}", "_%\\", "'\"", '"a', "<marquee>", "../..", "a,b", "1.-9", "."),
    *("a\r\nb", "\x1c\x85", "\u202e", "\U0010ffff", "\ufdfa" * 40, "İ" * 40, "e" + "\u0301" * 99),
    *("99999-01-01", "0001-01-01 00:00+23:00", "9999-12-31 23:59-23:00", "2026-02-30"),
    *("a@[", "a@" + "ü" * 70 + ".org", '"a\\\nb"@example.org', "AB AB", "[0]", "a " * 1_500),
]
JSON_VALUES = [None, True, -1, 1.5, 2**31, 2**63, 10**400, 1e308, [], [[]], {}, {"a": None}]
HALF_A_CHARACTER = "\ud800"
"""JSON can hold it, but UTF-8 cannot."""


def helping(seed, count, among=OTHERS):
    """The same for a seed on every run. SIXDOTS_TEST_EXHAUSTIVE=1 gives all there is."""
    return ALWAYS + (among if EXHAUSTIVE else random.Random(seed).sample(among, count))


def json_helping(seed, count):
    values = helping(seed, count, OTHERS + JSON_VALUES * 3)
    return [*values, HALF_A_CHARACTER, [HALF_A_CHARACTER], 2**63]
