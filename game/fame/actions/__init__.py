"""Saving and ranking streaks."""
