from game.sim.position import Position


def long_game(variant, rng):
    """The unfinished positions of a game in which nobody closes a shape before they must."""
    game = [Position.start(variant)]
    while not game[-1].is_over:
        game.append(game[-1].play(*rng.choice(game[-1].safe_moves() or game[-1].legal_moves())))
    return game[:-1]


def played(variant, players):
    position = Position.start(variant)
    while not position.is_over:
        position = position.play(*players[position.turn](position))
    return position
