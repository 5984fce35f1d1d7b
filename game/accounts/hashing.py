"""How passwords are hashed."""

from django.contrib.auth.hashers import Argon2PasswordHasher


class Hasher(Argon2PasswordHasher):
    """Argon2id at the settings of OWASP's Password Storage Cheat Sheet: 19 MiB and one core."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1

    def must_update(self, encoded: str) -> bool:
        """Older hashes are costlier, not weaker, and a new one would end the account's logins."""
        return False
