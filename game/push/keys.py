"""The site's VAPID key, and keys as browsers write them."""

from base64 import urlsafe_b64decode, urlsafe_b64encode

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from game.models import PushKey

_AUTH_BYTES = 16
_POINT_BYTES = 65


def public_key(private_key: str, encoding: Encoding, form: PublicFormat) -> bytes:
    key = serialization.load_pem_private_key(private_key.encode(), None)
    return key.public_key().public_bytes(encoding, form)


def key_for_browsers() -> str:
    stored, _ = PushKey.objects.get_or_create(pk=1)
    point = public_key(stored.private_key, Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def can_encrypt_for(p256dh: str, auth: str) -> bool:
    try:
        point, secret = (urlsafe_b64decode(f"{text}==") for text in (p256dh, auth))
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)
    except ValueError:
        return False
    return (len(point), len(secret)) == (_POINT_BYTES, _AUTH_BYTES)
