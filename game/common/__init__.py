"""Refusals, limits, addresses and the other small pieces that every feature uses."""
