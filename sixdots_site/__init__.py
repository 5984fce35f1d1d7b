"""Settings, routes and the server."""
