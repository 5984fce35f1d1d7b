import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.ratings.glicko import Estimate, after_idling, after_period, days_until_provisional
from tests.support.simulated_ratings import PAIRINGS, simulate

estimates = st.builds(Estimate, st.floats(-500, 4000), st.floats(45, 350), st.floats(0.03, 0.2))


def test_the_example_in_the_paper():
    results = [(Estimate(1400, 30), 1), (Estimate(1550, 100), 0), (Estimate(1700, 300), 0)]
    rating, deviation, volatility = after_period(Estimate(1500, 200, 0.06), results)
    assert (rating, deviation) == pytest.approx((1464.05, 151.52), abs=0.005)
    assert volatility == pytest.approx(0.059996, abs=5e-7)


@pytest.mark.parametrize(("score", "rating"), [(1, 1662.3), (0.5, 1500), (0, 1337.7)])
def test_two_newcomers(score, rating):
    after = after_period(Estimate(), [(Estimate(), score)])
    assert after[:2] == pytest.approx((rating, 290.3), abs=0.05)


def test_a_year_away_makes_a_settled_rating_provisional():
    settled = Estimate(1800, 60)
    assert days_until_provisional(settled) == pytest.approx(365, abs=0.5)
    assert not after_idling(settled, 364).is_provisional
    assert after_idling(settled, 366).is_provisional
    assert after_idling(settled, 100_000) == Estimate(1800, 350)
    assert after_idling(settled, -1) == settled


def test_the_deviation_stops_at_45():
    assert after_period(Estimate(1500, 45), [(Estimate(1500, 45), 0.5)] * 100).deviation == 45


def test_upsets_raise_the_volatility_and_expected_results_lower_it():
    player, master = Estimate(1500, 45), Estimate(2200, 45)
    usual, upsets = (after_period(player, [(master, score)] * 5) for score in (0, 1))
    assert usual.volatility < player.volatility < upsets.volatility


@given(estimates, estimates)
def test_a_better_score_never_gives_a_lower_rating(player, opponent):
    lost, drew, won = (after_period(player, [(opponent, score)]) for score in (0, 0.5, 1))
    assert lost.rating <= player.rating <= won.rating
    assert lost.rating <= drew.rating <= won.rating
    assert all(45 <= each.deviation <= 350 for each in (lost, drew, won))


def test_twenty_results_order_simulated_players():
    correlation, _ordered, established = simulate(100, 20, PAIRINGS["close ratings"], seed=1)
    assert correlation > 0.9 and established > 0.9
