"""The site's settings on a scratch folder. SIXDOTS_TEST_DATABASE=postgresql starts a server."""

import atexit
import os
import shutil
import tempfile

from tests.support.services import Postgres

for _name in [name for name in os.environ if name.startswith("SIXDOTS_") and "_TEST_" not in name]:
    del os.environ[_name]
os.environ.pop("REDIS_URL", None)
os.environ.pop("DATABASE_URL", None)
os.environ["SIXDOTS_DATA_DIR"] = tempfile.mkdtemp(prefix="sixdots-tests-")
os.environ["SIXDOTS_RATE_LIMITS"] = "off"
atexit.register(shutil.rmtree, os.environ["SIXDOTS_DATA_DIR"], ignore_errors=True)

suite_postgres = None
if os.environ.get("SIXDOTS_TEST_DATABASE") == "postgresql":
    suite_postgres = Postgres().start()
    atexit.register(suite_postgres.remove)
    os.environ["DATABASE_URL"] = suite_postgres.new_database()

from sixdots_site.settings import *  # noqa: E402, F403
from sixdots_site.settings import DATA_DIR, DATABASES  # noqa: E402

if suite_postgres is None:
    # A file, as in production: threads cannot share an in-memory database's locks.
    DATABASES["default"]["TEST"] = {"NAME": str(DATA_DIR / "test.sqlite3")}
