"""A stand-in for a push service and its browsers, on loopback. It decrypts what it is sent."""

import json
import secrets
from base64 import urlsafe_b64decode, urlsafe_b64encode
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread
from types import SimpleNamespace

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.asymmetric.utils import encode_dss_signature
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from tests.support.services import wait_until

HANG, DROP = "hang", "drop"


def _text(data):
    return urlsafe_b64encode(data).decode().rstrip("=")


def _bytes(text):
    return urlsafe_b64decode(text + "==")


def _public_key(point):
    return ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), point)


def _signed(authorization):
    """The key and the claims, if the signature holds. RFC 8292."""
    fields = dict(part.split("=") for part in authorization.removeprefix("vapid ").split(", "))
    signed, _, signature = fields["t"].rpartition(".")
    r, s = (int.from_bytes(half) for half in (_bytes(signature)[:32], _bytes(signature)[32:]))
    key = _public_key(_bytes(fields["k"]))
    key.verify(encode_dss_signature(r, s), signed.encode(), ec.ECDSA(SHA256()))
    return fields["k"], json.loads(_bytes(signed.split(".")[1]))


class Device:
    """`answers` are for its next requests: a status, one with headers, `HANG` or `DROP`."""

    def __init__(self, origin):
        self.path, self._secret = f"/send/{secrets.token_urlsafe()}", secrets.token_bytes(16)
        self._key = ec.generate_private_key(ec.SECP256R1())
        self._point = self._key.public_key().public_bytes(
            Encoding.X962, PublicFormat.UncompressedPoint
        )
        keys = {"p256dh": _text(self._point), "auth": _text(self._secret)}
        self.subscription = {"endpoint": origin + self.path, "expirationTime": None, "keys": keys}
        self.answers, self.requests = [], []

    def decrypt(self, body):
        """RFC 8291, written apart from the library that encrypts."""
        salt, sender, sealed = body[:16], body[21 : 21 + body[20]], body[21 + body[20] :]
        shared = self._key.exchange(ec.ECDH(), _public_key(sender))
        about = b"WebPush: info\0" + self._point + sender
        material = HKDF(SHA256(), 32, self._secret, about).derive(shared)
        key = HKDF(SHA256(), 16, salt, b"Content-Encoding: aes128gcm\0").derive(material)
        nonce = HKDF(SHA256(), 12, salt, b"Content-Encoding: nonce\0").derive(material)
        return json.loads(AESGCM(key).decrypt(nonce, sealed, None).rstrip(b"\0")[:-1])

    @property
    def titles(self):
        """Of every request, whatever it was answered."""
        return [request.message["title"] for request in self.requests]

    def wait_for(self, count):
        wait_until(lambda: len(self.requests) >= count, 120, f"request {count} to the stand-in")
        return self.requests[count - 1]


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        message = device.decrypt(self.rfile.read(int(self.headers["Content-Length"])))
        key, claims = _signed(self.headers["Authorization"])
        answer = device.answers.pop(0) if device.answers else 201
        request = SimpleNamespace(message=message, headers=self.headers, key=key, claims=claims)
        device.requests.append(request)
        if answer == HANG:
            self.server.stopped.wait()
        elif answer != DROP:
            status, headers = answer if isinstance(answer, tuple) else (answer, {})
            self.send_response(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.origin = f"http://127.0.0.1:{self.server_port}"
        self.devices, self.stopped = {}, Event()
        Thread(target=self.serve_forever, daemon=True).start()

    def new_device(self):
        device = Device(self.origin)
        self.devices[device.path] = device
        return device

    def stop(self):
        self.stopped.set()
        self.shutdown()
        self.server_close()
