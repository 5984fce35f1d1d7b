"""The loop that `serve` runs on. Import this before Daphne, which would install one of its own."""

import sys

from twisted.internet import asyncioreactor

if sys.platform == "win32":
    from asyncio import SelectorEventLoop as new_event_loop
else:
    from uvloop import new_event_loop

event_loop = new_event_loop()
asyncioreactor.install(event_loop)
