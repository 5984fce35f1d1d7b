"""Six Dots itself, with Daphne on Python's own event loop, as it is on Windows."""

import asyncio
from unittest.mock import patch

from sixdots_site.cli import main

with patch("uvloop.new_event_loop", asyncio.new_event_loop):
    main()
