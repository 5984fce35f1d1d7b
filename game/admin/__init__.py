"""The staff site: Django's admin with lists that only read, and forms that make rulings."""

from game.admin import lists  # noqa: F401
