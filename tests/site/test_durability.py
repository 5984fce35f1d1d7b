import pytest
from django.db import connection


@pytest.mark.django_db
def test_the_database_is_asked_to_flush_the_drive_at_each_commit():
    wanted = {
        "sqlite": {"PRAGMA synchronous": 2, "PRAGMA fullfsync": 1},
        "postgresql": {"SHOW synchronous_commit": "on"},
    }[connection.vendor]
    with connection.cursor() as cursor:
        for question, answer in wanted.items():
            cursor.execute(question)
            assert cursor.fetchone() == (answer,)
