"""The staff site: Django's admin with lists that only read, and forms that make rulings."""

from game.moderation.staff import lists, ratings  # noqa: F401
