"""Which tests are quick, which are repeated on PostgreSQL, and which files start first."""

import pytest

from tests.settings import suite_postgres

_DATABASE_FIXTURES = {"db", "transactional_db", "server", "start_server", "visit"}
# A page and a rate limit are the same on either database, and the rest choose their own.
_NOT_REPEATED_FIXTURES = {"browser", "limited", "postgres", "database_settings"}
_NOT_REPEATED_FOLDERS = {"browser", "cluster", "packaging", "released"}
_SLOW_FIXTURES = {
    "browser",
    "shared_server",
    "start_server",
    "visit",
    "postgres",
    "redis",
    "limited",
}
_SLOW = [
    # These start a process without a fixture.
    "/storage/",
    "duel/test_duel",
    "events/test_upgrade",
    "site/test_capacity",
    "site/test_connections",
    "site/test_health_panel",
    "site/test_logs",
    "site/test_network_address",
    "site/test_versions",
    # These try so many cases that they take seconds.
    "/sim/search/",
    "/sim/solving/",
    "/test_any_",
    "::test_all_play_all_ranks_equal",
    "::test_any_text_",
    "::test_every_game_ends_with",
    "::test_every_line_of_every_puzzle",
    "::test_every_made_up_name",
    "agree_with",
    "agrees_with",
    "moderation/test_search",
    "moderation/test_who_may",
    "players/test_guard",
    "sim/test_opponents",
    "sim/test_traps",
    # These take many requests to set each scene. Their features' main files are quick.
    "accounts/test_departures",
    "accounts/test_events",
    "accounts/test_repeats",
    "events/test_afterwards",
    "events/test_corrections",
    "events/test_finals",
    "events/test_hiding",
    "events/test_over_days",
    "events/test_record",
    "events/test_rulings",
    "events/test_sittings",
    "groups/test_keeping",
    "groups/test_lessons",
    "homework/test_grid",
]
_LONGEST_FIRST = ["packaging/test_install", "test_schema", "/browser/"]


def pytest_addoption(parser):
    parser.addoption(
        "--quick", action="store_true", help="leave out browsers, servers and slow tests"
    )


def pytest_configure(config):
    config.addinivalue_line("markers", "not_repeated: left out of the run on PostgreSQL")
    config.addinivalue_line("markers", "alone: needs every core, so it runs after the others")


def _is_repeated(test):
    if test.get_closest_marker("not_repeated") or test.path.parent.name in _NOT_REPEATED_FOLDERS:
        return False
    fixtures = set(test.fixturenames)
    uses_database = test.get_closest_marker("django_db") or fixtures & _DATABASE_FIXTURES
    return bool(uses_database) and not fixtures & _NOT_REPEATED_FIXTURES


def _is_listed_as_slow(name):
    return any(part in name for part in _SLOW)


def _is_quick(test):
    if test.path.parent.name in _NOT_REPEATED_FOLDERS or _is_listed_as_slow(test.nodeid):
        return False
    return not _SLOW_FIXTURES.intersection(test.fixturenames)


def pytest_ignore_collect(collection_path, config):
    """Spares each worker the import of files whose every test is left out."""
    if collection_path.name in _NOT_REPEATED_FOLDERS and (suite_postgres or config.option.quick):
        return True
    name = collection_path.as_posix().removeprefix(config.rootpath.as_posix())
    return (config.option.quick and _is_listed_as_slow(name)) or None


def _start_order(test):
    """A long file that started last would leave the other workers idle."""
    file = test.nodeid.partition("::")[0]
    places = (place for place, part in enumerate(_LONGEST_FIRST) if part in file)
    return next(places, len(_LONGEST_FIRST))


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    for applies, is_kept in ((suite_postgres, _is_repeated), (config.option.quick, _is_quick)):
        if applies:
            config.hook.pytest_deselected(items=[test for test in items if not is_kept(test)])
            items[:] = filter(is_kept, items)
    items.sort(key=_start_order)
