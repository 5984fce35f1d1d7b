from unittest.mock import Mock

from daphne.ws_protocol import WebSocketFactory
from twisted.internet.error import ConnectionAborted
from twisted.internet.testing import StringTransport
from twisted.python.failure import Failure

from sixdots_site.connections.websocket import BoundedSocket

HANDSHAKE = (
    b"GET /ws HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def test_a_socket_accepted_just_as_its_handshake_times_out_is_still_reported_closed():
    server = Mock(proxy_forwarded_address_header=None)
    factory = WebSocketFactory(server)
    factory.protocol = BoundedSocket
    socket = factory.buildProtocol(None)
    socket._raw_query_string = b""
    socket.makeConnection(Mock(wraps=StringTransport(), **{"unregisterProducer.return_value": 0}))
    socket.dataReceived(HANDSHAKE)

    socket.onOpenHandshakeTimeout()
    socket.handle_reply({"type": "websocket.accept"})
    socket.connectionLost(Failure(ConnectionAborted()))

    [event] = server.create_application.return_value.put_nowait.call_args.args
    assert event["type"] == "websocket.disconnect"
