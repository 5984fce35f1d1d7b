"""Lasting classes: their registers, cards and teachers."""
