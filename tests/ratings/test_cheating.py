"""What moderators see of rated matches, and what taking a cheat off the boards does."""

from importlib import import_module
from random import Random
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from hypothesis import given
from hypothesis import strategies as st

from game.models import Rating, RatingChange, Ruling, SuspectPair
from game.ratings.actions.inspect import inspect_next, recount_lapsed, store_findings
from game.ratings.actions.recompute import recompute
from game.ratings.evidence import shape_of
from game.ratings.queries.pairs import figures_of, lapsed_suspects, suspect_pairs
from game.ratings.rules import LOOK_BACK
from game.sim.opponents import counting_candidates, perfect_candidates
from game.sim.position import Position
from game.sim.variants import CLASSIC, SHARED_COLOURS
from tests.support.people import Person, new_moderator
from tests.support.rated import account, beat, draw_lines, lose, rating, start_match

database = pytest.mark.django_db


def inspect_all():
    while sides := inspect_next():
        assert store_findings(sides)


def random_game(variant, random, lines):
    position = Position.start(variant)
    while position.ply < lines and position.safe_moves():
        position = position.play(*random.choice(position.safe_moves()))
    return position


def renamed(game, random):
    variant = game.variant
    dots, colours = random.sample(range(variant.dots), variant.dots), random.sample(range(3), 3)
    moves = [
        (dots[a], dots[b], colours[c] if variant.shares_colours else c) for a, b, c in game.moves
    ]
    return Position.replay(variant, moves)


@given(st.sampled_from([CLASSIC, SHARED_COLOURS]), st.integers(0, 10**6), st.integers(0, 14))
def test_renaming_keeps_a_games_shape(variant, seed, lines):
    game = random_game(variant, Random(seed), lines)
    assert shape_of(renamed(game, Random(seed))) == shape_of(game)


def test_other_games_have_other_shapes():
    assert len({shape_of(random_game(CLASSIC, Random(seed), 12)) for seed in range(200)}) == 200


def play_match(one, other, scripts):
    match = start_match(one, other)
    for script in scripts:
        match = draw_lines(match, lambda now, game=script: game.moves[now.ply], script.ply)
        match = lose(match, other)


@database
def test_moderators_see_pairs_that_trade_short_or_repeated_games():
    random = Random(1)
    ada, bob, cy, di, ed, flo = map(account, ("Ada", "Bob", "Cy", "Di", "Ed", "Flo"))
    script = random_game(CLASSIC, random, 8)
    for _ in range(4):
        beat(ada, bob)
        play_match(cy, di, [renamed(script, random), random_game(CLASSIC, random, 8)])
        play_match(ed, flo, [random_game(CLASSIC, random, 8) for _ in range(2)])
    inspect_all()
    pairs = figures_of(suspect_pairs())
    found = [(each["player__name"], each["short"], each["repeats"]) for each in pairs]
    assert found == [("Ada", 4, 4), ("Cy", 0, 3)]
    moderator = new_moderator()
    page = moderator.text("/admin/game/rating/pairs")
    assert "Di" in page and "Flo" not in page
    assert "Flo" in moderator.text(f"/admin/game/player/{ed.pk}/change/")
    assert Person().signed_up("Nosy").get("/admin/game/rating/pairs").status_code == 302

    listed = set(SuspectPair.objects.values_list("player", "opponent", "odd", "recount_at"))
    SuspectPair.objects.all().delete()
    migration = import_module("game.migrations.0024_search_keys_and_suspect_pairs")
    migration.list_suspect_pairs(apps, SimpleNamespace(connection=connection))
    assert set(SuspectPair.objects.values_list("player", "opponent", "odd", "recount_at")) == listed

    first = RatingChange.objects.filter(player__in=(ada, cy)).order_by("made_at")
    for lapsed in (first.filter(player=ada)[0], first.filter(player=cy)[1]):
        first.filter(pk=lapsed.pk).update(made_at=lapsed.made_at - LOOK_BACK)
    assert "Di" not in [each["opponent_name"] for each in figures_of(suspect_pairs())]
    SuspectPair.objects.update(recount_at=F("recount_at") - LOOK_BACK)
    recount_lapsed()
    assert [(each.player, each.odd) for each in suspect_pairs()] == [(ada, 3)]
    assert not lapsed_suspects().exists()


@database
def test_a_solver_stands_out_from_a_player_who_counts():
    random = Random(2)
    solver, counter = account("Solver"), account("Counter")
    for _ in range(10):
        match = start_match(solver, counter)
        while not match.is_over:
            seat = match.seats_of(solver.pk)[0]

            def choose(now, seat=seat):
                candidates = perfect_candidates if now.turn == seat else counting_candidates
                return random.choice(candidates(now))

            match = lose(draw_lines(match, choose, 9), counter)
    inspect_all()
    suspect, honest = (Rating.objects.get(player=each) for each in (solver, counter))
    assert suspect.hard_finds == suspect.hard_positions > 0
    assert suspect.surprise > 2 > honest.surprise
    page = new_moderator().text("/admin/game/rating/")
    assert page.index("Solver") < page.index("Counter")


@database
def test_a_refund_gives_back_what_was_lost_and_can_be_undone():
    victim = Person().signed_up("Ada")
    cheat, winner, recovered = account("Cheat"), account("Bob"), account("Cy")
    beat(cheat, victim.player)
    beat(winner, cheat)
    beat(cheat, recovered)
    for _ in range(3):
        beat(recovered, winner)
    Rating.objects.filter(player=cheat).update(board="people")
    before = {each: rating(each) for each in (victim.player, winner, recovered)}
    assert before[recovered] > 1500

    moderator = new_moderator()
    moderator.rule("refund", cheat)
    assert "already" in moderator.rule("refund", cheat)
    assert {each: rating(each) for each in before} == before | {victim.player: pytest.approx(1500)}
    assert Rating.objects.get(player=cheat).board == ""
    assert "162 points" in victim.text("/profile")
    beat(cheat, victim.player)
    assert rating(victim.player) == pytest.approx(1500)
    assert RatingChange.objects.filter(kind="barred").count() == 2
    assert recompute() == []

    moderator.rule("undo", Ruling.objects.get(kind="refund"))
    assert {each: rating(each) for each in before} == pytest.approx(before)
    cheat.refresh_from_db()
    assert not cheat.is_barred and recompute() == []
    moderator.rule("refund", cheat)
    assert rating(victim.player) == pytest.approx(1500)
