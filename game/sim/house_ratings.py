"""Written by `python -m benchmarks.house_bots`."""

HOUSE_RATINGS = {
    "classic": {
        "doodle": 1139,
        "sketch": 1283,
        "tally": 1500,
        "compass": 1654,
        "ramsey": 1928,
    },
    "two-lines": {
        "doodle": 1443,
        "sketch": 1476,
        "tally": 1500,
        "compass": 1518,
        "ramsey": 1536,
    },
    "shared-colours": {
        "doodle": 1262,
        "sketch": 1436,
        "tally": 1500,
        "compass": 1680,
        "ramsey": 1967,
    },
    "big": {
        "doodle": 958,
        "sketch": 1160,
        "tally": 1500,
        "compass": 1867,
        "ramsey": 2285,
    },
}
