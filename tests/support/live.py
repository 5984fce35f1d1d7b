"""Following topics over a real `/ws/live` socket."""

from websockets.sync.client import connect

from tests.support.client import Socket


class LiveSocket(Socket):
    def __init__(self, client, *topics, url=None, **headers):
        url = url or client.url
        cookies = "; ".join(f"{name}={value}" for name, value in client.http.cookies.items())
        super().__init__(
            connect(
                f"ws{url.removeprefix('http')}/ws/live",
                additional_headers={"Cookie": cookies, **headers},
                origin=url,
                proxy=None,
                close_timeout=1,
                max_queue=None,
            ).__enter__()
        )
        client.sockets.append(self)
        self.send("follow", topics=topics)
