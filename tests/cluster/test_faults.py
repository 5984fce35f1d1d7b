"""The fault harness's short run, and proof that its checker can fail."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.faults.checker import check
from tests.faults.event_checker import check_events
from tests.faults.rating_checker import check_ratings
from tests.faults.run import POSTGRES_FAULTS, SQLITE_FAULTS, STEADY_FAULTS, Plan, run
from tests.faults.tournament_checker import check_tournaments
from tests.support.server import ROOT
from tests.support.services import postgres_programs
from tests.support.tools import require

pytestmark = pytest.mark.alone

PLAN = Plan(SQLITE_FAULTS, POSTGRES_FAULTS, STEADY_FAULTS, seed=1, tables=9)


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory):
    require(postgres_programs(), "PostgreSQL", "apt install postgresql")
    require(shutil.which("redis-server"), "Redis", "apt install redis-server")
    # On a thread of its own, since Playwright leaves an event loop running on this one.
    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run, PLAN, tmp_path_factory.mktemp("faults")).result()


@pytest.mark.parametrize(
    ("site", "faults", "processes"),
    [(0, PLAN.sqlite, 1), (1, PLAN.postgres, 2), (2, PLAN.steady, 2)],
)
def test_every_fault_is_survived(outcomes, site, faults, processes):
    outcome = outcomes[site]
    assert outcome.problems == []
    assert set(outcome.catch_ups) == {fault.__name__ for fault in faults}
    assert outcome.ledger.moves > 200
    assert outcome.ledger.drops > 0
    assert outcome.ledger.takebacks
    assert outcome.ledger.match_winners
    assert sum(member.wins for member in outcome.members) > 1
    assert outcome.ratings
    formats = {state["format"] for state in outcome.ledger.tournaments.values()}
    assert formats == {"all-play-all", "knock-out"}
    assert outcome.ledger.corrections
    at_rest = outcome.usage[-1]
    assert at_rest.tasks < 30 * processes
    assert at_rest.open_files < 60 * processes
    assert max(usage.database_connections for usage in outcome.usage) <= 9 * processes


KINDS = {
    "friend": lambda game: (game.mode, game.variant) == ("friend", "classic"),
    "match": lambda game: (game.mode, game.terms.get("number")) == ("friend", 2),
    "streak": lambda game: game.mode == "streak",
    "paired": lambda game: game.mode == "paired",
    "event": lambda game: game.mode == "event" and "event_round" not in game.terms,
    "tournament": lambda game: "event_round" in game.terms,
}


def first_closed(stored, kind):
    closed = (game_id for game_id, game in stored.items() if game.reason == "closed")
    return next(game_id for game_id in closed if KINDS[kind](stored[game_id]))


def with_view(game, **changes):
    return game._replace(view=game.view._replace(**changes))


def with_moves(change):
    return lambda game: with_view(game, moves=change(game.view.moves))


@pytest.mark.parametrize(
    ("kind", "damage", "finding"),
    [
        ("friend", with_moves(lambda moves: moves[:-1]), "lost the acknowledged move"),
        ("friend", with_moves(lambda moves: (*moves, moves[0])), "more than once"),
        ("friend", with_moves(lambda moves: ((0, 30, 0), *moves[1:])), "nobody sent"),
        ("friend", with_moves(lambda moves: (*moves[:2], *moves)), "illegal line"),
        ("friend", with_moves(lambda moves: moves[1:]), "out of turn"),
        ("friend", lambda game: with_view(game, loser=1 - game.view.loser), "do not give"),
        ("friend", lambda game: with_view(game, revision=999), "a client shows"),
        ("friend", lambda game: game._replace(reason="timeout"), "ended unfairly"),
        ("friend", lambda game: None, "is missing"),
        ("friend", lambda game: game._replace(rewound_at=999), "takebacks that were agreed"),
        ("match", lambda game: game._replace(next_id="another"), "match's chain"),
        ("match", lambda game: game._replace(players=game.players[::-1]), "alternate the starter"),
        ("match", lambda game: game._replace(score=game.score[::-1]), "from the score"),
        ("match", lambda game: with_view(game, loser=1 - game.view.loser), "wrong winner"),
        ("streak", lambda game: game._replace(round=game.round + 1), "streak's chain"),
        ("streak", lambda game: with_view(game, loser=1 - game.view.loser), "showed a streak"),
        (
            "streak",
            lambda game: with_view(
                game, moves=game.view.moves[:1], status="playing", loser=None
            )._replace(reason=""),
            "waits for the AI",
        ),
    ],
)
def test_the_checker_finds_each_kind_of_damage(outcomes, kind, damage, finding):
    outcome = outcomes[0]
    stored = dict(outcome.stored)
    game_id = first_closed(stored, kind)
    if damaged := damage(stored.pop(game_id)):
        stored[game_id] = damaged
    problems = check(outcome.ledger, stored)
    assert any(finding in problem and game_id in problem for problem in problems), problems


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda game: [game, game], "in two games at once"),
        (lambda game: [game._replace(players=game.players[:1] * 2)], "with themselves"),
        (lambda game: [with_view(game, loser=1 - game.view.loser)], "but the games give"),
        (lambda game: [game._replace(finished_at=None)], "but the games give"),
        (lambda game: [], "but the games give"),
    ],
)
def test_the_checker_finds_each_kind_of_damage_to_an_event(outcomes, damage, finding):
    stored = dict(outcomes[0].stored)
    damaged = damage(stored.pop(first_closed(stored, "event")))
    stored |= {f"damaged {number}": game for number, game in enumerate(damaged)}
    problems = check_events(outcomes[0].members, stored)
    assert any(finding in problem for problem in problems), problems


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda result: [], "has no result"),
        (lambda result: [result, result], "a result too many"),
        (lambda result: [result._replace(score=(result.score + 0.5) % 1.5)], "has no result"),
        (lambda result: [result._replace(step=None)], "never applied"),
        (lambda result: [result._replace(points=result.points + 1)], "not the sum"),
    ],
)
def test_the_checker_finds_each_kind_of_damage_to_ratings(outcomes, damage, finding):
    first, *others = outcomes[0].results
    problems = check_ratings(outcomes[0].ratings, [*damage(first), *others], outcomes[0].stored)
    assert any(finding in problem for problem in problems), problems


@pytest.mark.parametrize(
    ("damage", "finding"),
    [
        (lambda games: games * 2, "games, where"),
        (lambda games: [], "games, where"),
        (lambda games: [with_view(game, loser=0) for game in games], "but the games give"),
    ],
)
def test_the_checker_finds_each_kind_of_damage_to_a_tournament(outcomes, damage, finding):
    outcome = outcomes[0]
    games = damage(list(filter(KINDS["tournament"], outcome.stored.values())))
    problems = check_tournaments(
        outcome.ledger, outcome.members, outcome.fixtures, dict(enumerate(games))
    )
    assert any(finding in problem for problem in problems), problems


def test_the_checker_finds_a_correction_that_was_lost(outcomes):
    outcome = outcomes[0]
    fixtures = [fixture._replace(ruling="") for fixture in outcome.fixtures]
    problems = check_tournaments(outcome.ledger, outcome.members, fixtures, outcome.stored)
    assert any("lost the correction" in problem for problem in problems), problems


def test_the_checker_finds_a_player_who_was_paired_twice(outcomes):
    outcome = outcomes[0]
    stored = {**outcome.stored, "again": outcome.stored[first_closed(outcome.stored, "paired")]}
    problems = check_ratings(outcome.ratings, outcome.results, stored)
    assert any("in two games at once" in problem for problem in problems), problems


def test_the_long_run_starts_without_django_settings():
    plain = {name: value for name, value in os.environ.items() if not name.startswith("DJANGO_")}
    command = [sys.executable, "-m", "tests.faults", "--help"]
    assert b"--faults" in subprocess.check_output(command, env=plain, cwd=ROOT)
