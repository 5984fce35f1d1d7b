"""Six Dots itself, with Daphne on uvloop in place of Python's own event loop."""

import asyncio

import uvloop

from sixdots_site.cli import main

asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())
main()
