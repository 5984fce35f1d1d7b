"""Sim as the Channels tutorial would have it: a group a game, and a row a move."""
