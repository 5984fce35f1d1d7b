from itertools import combinations, product

from game.sim.theorem import completed, poison, prove, triangles


def colourings(dots):
    lines = list(combinations(range(dots), 2))
    for colours in product((0, 1), repeat=len(lines)):
        yield dict(zip(lines, colours, strict=True))


def test_twelve_colourings_of_five_dots_have_no_triangle():
    assert sum(not triangles(colouring, 5) for colouring in colourings(5)) == 12


def test_the_proof_holds_for_every_colouring_of_six_dots():
    for number, colouring in enumerate(colourings(6)):
        guest = number % 6
        proof = prove(colouring, guest)
        assert len({guest, *proof.trio}) == 4
        assert {colouring[tuple(sorted((guest, dot)))] for dot in proof.trio} == {proof.colour}
        sides = {colouring[line] for line in combinations(proof.triangle, 2)}
        if proof.link:
            assert set(proof.link) <= set(proof.trio)
            assert (set(proof.triangle), sides) == ({guest, *proof.link}, {proof.colour})
        else:
            assert (proof.triangle, sides) == (proof.trio, {1 - proof.colour})


def test_a_line_can_be_poison_in_both_colours():
    colouring = {(0, 2): 0, (1, 2): 0, (0, 3): 1, (1, 3): 1, (2, 4): 0}
    assert poison(colouring, 5, 0) == [(0, 1), (0, 4), (1, 4)]
    assert poison(colouring, 5, 1) == [(0, 1)]


def test_completing_keeps_what_was_drawn_and_dodges_poison():
    full = completed({(0, 1): 0, (0, 2): 0}, 6)
    assert len(full) == 15
    assert (full[0, 1], full[0, 2], full[1, 2]) == (0, 0, 1)


def test_the_default_party_gives_its_first_guest_three_friends_and_two_strangers():
    full = completed({}, 6)
    assert sorted(full[0, other] for other in range(1, 6)) == [0, 0, 0, 1, 1]
