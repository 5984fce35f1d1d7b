"""Glicko-2 ratings for accounts, their history and their boards."""
