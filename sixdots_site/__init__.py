"""Settings, routes and the server."""

__version__ = "1.0.0"
