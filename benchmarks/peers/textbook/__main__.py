import os
import sys
from typing import Any

import django
import environ
from daphne.server import Server, twisted_loop
from django.conf import settings
from django.core.management import call_command

database: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": "textbook.sqlite3",
    # As durable as Six Dots, so that the comparison is fair.
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    },
}
layer: dict[str, Any] = {"BACKEND": "channels.layers.InMemoryChannelLayer"}
if "DATABASE_URL" in os.environ:
    database = environ.Env().db()
    layer = {
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        "CONFIG": {"hosts": [os.environ["REDIS_URL"]]},
    }

settings.configure(
    DATABASES={"default": {**database, "CONN_MAX_AGE": int(os.environ.get("CONN_MAX_AGE", 0))}},
    CHANNEL_LAYERS={"default": layer},
    INSTALLED_APPS=["benchmarks.peers.textbook"],
    DEFAULT_AUTO_FIELD="django.db.models.BigAutoField",
)
django.setup()
call_command("migrate", run_syncdb=True, verbosity=0)

from benchmarks.peers.textbook.consumers import application  # noqa: E402

Server(
    application,
    endpoints=[f"tcp:port={sys.argv[-1]}:interface=127.0.0.1:backlog=2048"],
    ready_callable=lambda: twisted_loop.call_soon(
        lambda: print("Textbook is ready at", flush=True)
    ),
).run()
