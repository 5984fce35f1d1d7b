import os

SPARE_CORES = max(1, min(4, (os.cpu_count() or 1) - 1))
"""The threads that may think at once. One core is left for the event loop."""
