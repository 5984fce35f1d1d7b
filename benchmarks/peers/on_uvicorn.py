"""Six Dots itself, on uvicorn in place of Daphne."""

import sys

import uvicorn
from django.core.management import call_command

from sixdots_site.asgi import application

call_command("migrate", verbosity=0)
print("Six Dots on uvicorn is ready at", sys.argv[-1], flush=True)
uvicorn.run(
    application,
    port=int(sys.argv[-1]),
    loop="uvloop",
    http="httptools",
    log_level="warning",
    ws_max_size=4096,
    ws_per_message_deflate=False,
)
