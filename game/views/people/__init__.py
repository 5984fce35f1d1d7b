"""Accounts, profiles and the Hall of Fame."""
