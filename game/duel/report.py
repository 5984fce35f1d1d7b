"""A duel's result as text for a terminal."""

from collections.abc import Iterator, Sequence

from game.duel.match import Record, Score

_MOST_REASONS = 5
_HEADINGS = ("", "Won", "Drawn", "Lost", "Won as 1st", "Won as 2nd", "Winning chances taken")


def _chances(score: Score) -> str:
    taken, offered = score["chances_taken"], score["chances_offered"]
    if taken is None:
        return "not solved"
    return f"{taken} of {offered} ({taken / offered:.0%})" if offered else "had none"


def lines(scores: Sequence[Score], records: Sequence[Record]) -> Iterator[str]:
    yield from _table(scores)
    for score in scores:
        yield from _reasons(score)
    for number, record in enumerate(records, 1):
        yield _game(number, record, [score["name"] for score in scores])


def _table(scores: Sequence[Score]) -> Iterator[str]:
    rows: list[Sequence[str]] = [_HEADINGS]
    for score in scores:
        counts = score["won"], score["drawn"], score["lost"]
        by_seat = score["won_as_first"], score["won_as_second"]
        rows.append([score["name"], *map(str, counts + by_seat), _chances(score)])
    first, *widths = (max(map(len, column)) for column in zip(*rows, strict=True))
    for name, *cells in rows:
        yield "  ".join([name.ljust(first), *map(str.rjust, cells, widths)])


def _games(count: int) -> str:
    return f"{count} game{'s' * (count != 1)}"


def _reasons(score: Score) -> Iterator[str]:
    forfeits = list(score["forfeits"].items())
    for reason, count in forfeits[:_MOST_REASONS]:
        yield f"{score['name']} lost {_games(count)} because it {reason}"
    if more := sum(count for _reason, count in forfeits[_MOST_REASONS:]):
        yield f"{score['name']} forfeited {_games(more)} more. --moves lists them all."


def _game(number: int, record: Record, names: Sequence[str]) -> str:
    winner = record["winner"]
    result = "Drawn." if winner is None else f"{names[winner]} won."
    if winner is not None and record["forfeit"]:
        result += f" {names[1 - winner]} {record['forfeit']}"
    return f"{number}. {names[record['first']]} started: {record['moves'] or 'no lines'}. {result}"
