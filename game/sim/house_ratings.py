"""Written by `python -m benchmarks.house_bots`."""

HOUSE_RATINGS = {
    "classic": {
        "doodle": 1122,
        "sketch": 1270,
        "tally": 1500,
        "compass": 1592,
        "ramsey": 1748,
    },
    "two-lines": {
        "doodle": 1460,
        "sketch": 1487,
        "tally": 1500,
        "compass": 1508,
        "ramsey": 1518,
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
