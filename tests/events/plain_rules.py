"""The tournaments' rules, worked out a second time with none of the product's code."""


def all_play_all_ranks(players, taken):
    """`taken[a, b]` are the points that a took from b, for each pair with a result."""

    def total(player):
        return sum(points for (one, _), points in taken.items() if one == player)

    def figures(player):
        met = [other for other in players if (player, other) in taken]
        return (
            bool(met),
            total(player),
            sum(taken[player, other] for other in met if total(other) == total(player)),
            sum(taken[player, other] * total(other) for other in met),
        )

    known = {player: figures(player) for player in players}
    return {one: 1 + sum(known[other] > known[one] for other in players) for one in players}


def knock_out_ranks(players, lost_in):
    """`lost_in` has the round in which each loser lost."""
    return {
        one: 1 + sum(lost_in.get(other, 99) > lost_in.get(one, 99) for other in players)
        for one in players
    }


def knock_out_winner(scores, games_per_match):
    """From the higher seed's points in each game: 0 if they win, 1 if not, and the games needed."""
    for games in (games_per_match, 2 * games_per_match):
        if sum(scores[:games]) * 2 != games:
            return int(sum(scores[:games]) * 2 < games), games
    return int(scores[2 * games_per_match] == 0), 2 * games_per_match + 1
