"""Web Push: the site's key, the browsers that have subscribed, and what each is owed."""

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from django.db import models
from django.utils import timezone

from game.models.player import Player
from game.referee.match import ID_LENGTH


def new_private_key() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()).decode()


class PushKey(models.Model):
    """A single row. Subscriptions work only with this key, so it is stored and backed up too."""

    private_key = models.TextField(default=new_private_key)


class PushSubscription(models.Model):
    """One browser's address at its push service. It ends with the login that made it."""

    login = models.OneToOneField("Login", models.CASCADE, related_name="+")
    player = models.ForeignKey(Player, models.CASCADE, related_name="push_subscriptions")
    endpoint = models.TextField(unique=True)
    origin = models.TextField(help_text="Of the endpoint.")
    p256dh = models.TextField(help_text="The browser's public key.")
    auth = models.TextField(help_text="The browser's secret.")
    language = models.CharField(max_length=10)
    created_at = models.DateTimeField(default=timezone.now)


class PushNotice(models.Model):
    """What one browser has been told of one game. Times are on the service clock.

    It holds no words: each try reads anew what waits on the player.
    """

    # With a constraint, a browser that unsubscribed at that moment could make a move fail.
    subscription = models.ForeignKey(
        PushSubscription, models.CASCADE, db_constraint=False, db_index=False, related_name="+"
    )
    game = models.CharField(max_length=ID_LENGTH)
    due_at = models.BigIntegerField(db_index=True, help_text="When to look again.")
    claimed_until = models.BigIntegerField(db_default=0, help_text="By a process that sends it.")
    told = models.TextField(db_default="", help_text="The key of the last message.")
    seen = models.TextField(
        db_default="", help_text="The key of a message held back, as the player was looking."
    )
    tries = models.IntegerField(db_default=0, help_text="Those that failed since the last change.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["subscription", "game"], name="one_notice_a_game")
        ]
