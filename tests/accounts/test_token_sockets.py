"""A token's sockets, on a process that gets no news from the one that changes the account."""

import json
from contextlib import ExitStack

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support.client import PASSWORD, PATIENCE_SECONDS, Socket, sign_up, submit


def test_revoking_a_ban_and_deletion_close_sockets_on_another_process(start_server, visit):
    here = start_server()
    there = start_server(DATABASE_URL=here.environment.get("DATABASE_URL", ""))
    moderator, ada = sign_up(visit(here), "Mo"), sign_up(visit(here), "Ada")
    here.manage("make_moderator", "Mo")
    number, game = ada.get("/api/me").json()["id"], ada.create("local")["id"]
    first, second = (ada.post("/api/tokens", {"label": "Bot"}).json() for _ in range(2))

    with ExitStack() as opened:

        def dial(made, path):
            """With no cookie and no origin."""
            headers = {"Authorization": f"Bearer {made['token']}"}
            address = f"ws{there.url.removeprefix('http')}/ws/{path}"
            return opened.enter_context(connect(address, additional_headers=headers, proxy=None))

        def dial_all(made):
            return [dial(made, path) for path in (f"games/{game}", "live", "hall-of-fame")]

        def are_closed(connections, code):
            for connection in connections:
                with pytest.raises(ConnectionClosed) as closed:
                    while True:
                        last = json.loads(connection.recv(PATIENCE_SECONDS))
                assert (last["code"], closed.value.rcvd.code) == (code, 4401)

        def refused_with(made):
            with pytest.raises(InvalidStatus) as refused:
                dial(made, "live")
            response = refused.value.response
            return response.status_code, json.loads(response.body)["error"]["code"]

        revoked, kept = dial_all(first), dial_all(second)
        headers = {"X-CSRFToken": ada.http.cookies["csrftoken"]}
        assert ada.http.delete(f"{here.url}/api/tokens/{first['id']}", headers=headers).ok
        are_closed(revoked, "bad_token")
        assert refused_with(first) == (401, "bad_token")
        board = Socket(kept[0])
        board.expect("state")
        assert board.move(0, 1)["moves"] == [[0, 1, 0]]

        submit(moderator, "/admin/rule/ban", target=number, length="hour", reason="Rude")
        are_closed(kept, "banned")
        assert refused_with(second) == (403, "banned")

        [(ban,)] = here.sql("SELECT id FROM game_ruling")
        submit(moderator, "/admin/rule/undo", target=ban, reason="Sorry")
        live = dial(second, "live")
        submit(ada, "/account/delete", password=PASSWORD)
        are_closed([live], "bad_token")

    log = here.log + there.log
    assert first["token"] not in log and second["token"] not in log and "Traceback" not in log
