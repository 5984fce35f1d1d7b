"""Accounts and passwords."""

AUTH_USER_MODEL = "game.Account"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.Argon2PasswordHasher"]
