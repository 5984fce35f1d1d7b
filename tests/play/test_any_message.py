"""Whatever is sent, by whoever, in whatever order: an answer, an open socket and a legal game."""

import json

from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from tests.support.client import position_of, worst_move

small = st.integers(0, 6)
any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=8),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner, max_size=3)
    ),
    max_leaves=5,
)
fields = {
    "ply": small,
    "line": st.lists(small, min_size=2, max_size=2),
    "dot": st.none() | small,
    "seat": small,
    "phrase": st.just("hello"),
}
kinds = st.sampled_from(["pick", "undo", "seat_ai", "say", "resign", "rematch", "abort", "claim"])
moves = st.fixed_dictionaries(
    {"type": st.just("move"), "line": fields["line"]}, optional={"colour": st.integers(0, 3)}
)
commands = st.fixed_dictionaries({"type": kinds, **fields})
misshapen = st.fixed_dictionaries(
    {"type": kinds | st.just("move") | any_json},
    optional=dict.fromkeys([*fields, "colour"], any_json),
)
noise = st.text(max_size=50) | st.binary(max_size=50) | any_json.map(json.dumps)
# Stands for a legal move by whoever has the turn, so that the rest also meets games well under way.
LEGAL = None
messages = st.sampled_from([st.just(LEGAL), moves, moves, commands, misshapen, noise]).flatmap(
    lambda each: each
)
FIRST_LINE = {"type": "move", "line": [0, 1]}
# Hypothesis draws on the constants of every imported module, so even seeded runs differ.
EVERY_REFUSAL = [
    (0, "?"),
    (2, FIRST_LINE),
    (1, FIRST_LINE),
    (0, FIRST_LINE),
    (1, FIRST_LINE),
    *[(0, LEGAL)] * 15,
    (0, FIRST_LINE),
]
games = st.sampled_from(
    [
        {"mode": "friend", "seat": 0},
        {"mode": "friend", "variant": "three-players", "seat": 0},
        {"mode": "friend", "variant": "shared-colours", "seat": 0, "clock": {"seconds": 600}},
        {"mode": "practice", "variant": "two-lines"},
        {"mode": "local"},
        {"mode": "streak"},
    ]
)


def replies_to(socket, message):
    """Everything up to the answer to a ping sent after it."""
    socket.connection.send(json.dumps(message) if isinstance(message, dict) else message)
    socket.send("ping")
    replies = []
    while (reply := json.loads(socket.connection.recv(20)))["type"] != "pong":
        replies.append(reply)
    return replies


def test_no_run_of_messages_breaks_a_socket_or_a_game(arrive):
    host, guest, stranger = arrive(), arrive(), arrive()
    codes, longest = set(), 0

    @settings(max_examples=50, suppress_health_check=[HealthCheck.too_slow])
    @given(games, st.lists(st.tuples(st.integers(0, 2), messages), min_size=10, max_size=30))
    @example({"mode": "friend", "seat": 0}, EVERY_REFUSAL)
    def play(game, script):
        nonlocal longest
        game_id = host.create(**game)["id"]
        if game["mode"] == "friend":
            guest.join(game_id)
        sockets = [client.open(game_id) for client in (host, guest, stranger)]
        holders = {seat: n for n, each in enumerate(sockets) for seat in each.state["your_seats"]}
        state = sockets[0].state
        for sender, message in script:
            if message is LEGAL:
                if state["turn"] not in holders:
                    continue
                sender = holders[state["turn"]]
                a, b, colour = worst_move(state)
                message = {"type": "move", "line": [a, b], "colour": colour}
            if isinstance(message, dict):
                message = {"ply": len(state["moves"]), **message}
            revision = state["revision"]
            for reply in replies_to(sockets[sender], message):
                if reply["type"] == "error":
                    assert reply["code"] != "unavailable"
                    assert reply["message"]
                    codes.add(reply["code"])
                elif reply["type"] == "state" and reply["revision"] > state["revision"]:
                    state = reply
            if not sockets[sender].state["your_seats"]:
                assert state["revision"] == revision
        stored = host.state(game_id)
        assert (stored["moves"], stored["result"]) == (state["moves"], state["result"])
        longest = max(longest, position_of(stored).ply)
        for socket in sockets:
            socket.close()

    play()
    assert codes >= {"bad_message", "not_seated", "not_your_turn", "line_taken", "game_over"}
    assert longest >= 4
