"""The launcher of the real `serve` command, which the tests share with the benchmarks."""

from benchmarks.launch.server import MANAGE, ROOT, SEARCH_CACHE, START_SECONDS, Server

__all__ = ["MANAGE", "ROOT", "SEARCH_CACHE", "START_SECONDS", "Server"]
