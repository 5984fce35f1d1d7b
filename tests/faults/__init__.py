"""Bots play through real sockets while things break; then the database is audited."""
