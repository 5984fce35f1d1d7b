/** The transport to the server: its socket, and HTTP when that fails. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { get } from "../../frontend/static/js/net/api.js";
import { serverTransport } from "../../frontend/static/js/pages/game/transport.js";
import { clock } from "./support/globals.js";
import { deadLine, network } from "./support/network.js";
import { state } from "./support/states.js";

const MOVE = { type: "move", ply: 0, line: [0, 1] };
const PRESENCE = { type: "presence", seats: [], watching: 0 };

function connect(t, game = state()) {
  const heard = { messages: [], offline: [], opened: 0, stale: 0, isUrgent: false };
  network.answer = ({ path }) => (path.endsWith("/presence") ? PRESENCE : game);
  const connection = serverTransport.connect(game, {
    onMessage: (message) => heard.messages.push(message),
    onOpen: () => heard.opened++,
    onStale: () => heard.stale++,
    onOffline: (value) => heard.offline.push(value),
    isUrgent: () => heard.isUrgent,
  });
  t.after(connection.close);
  return { connection, heard };
}

function answerSocket() {
  const socket = network.sockets.at(-1);
  socket.accept();
  socket.receive(state());
  return socket;
}

const polls = () => network.requests.filter(({ path }) => !path.endsWith("/presence"));
const gaps = (times) => times.slice(1).map((time, index) => time - times[index]);

test("a working socket carries everything, and nothing is polled", async (t) => {
  const { connection, heard } = connect(t);
  const socket = answerSocket();
  connection.send(MOVE);
  await clock.tickAsync(10_000);
  assert.equal(socket.url, "ws://sixdots.test/ws/games/one");
  assert.deepEqual([socket.sent, network.requests], [[MOVE], []]);
  assert.deepEqual([heard.opened, heard.messages], [1, [state()]]);
});

for (const [fault, befall] of Object.entries({
  "is refused": (socket) => socket.drop(),
  "never opens": () => {},
  "opens and passes nothing": (socket) => socket.accept(),
})) {
  test(`a game is played over HTTP when its socket ${fault}`, async (t) => {
    const { connection, heard } = connect(t);
    befall(network.sockets[0]);
    await clock.tickAsync(900);
    assert.deepEqual(heard.messages, [state(), PRESENCE]);
    connection.send({ type: "pick", dot: 1 });
    connection.send(MOVE);
    const { path, body, headers } = network.requests.at(-1);
    assert.deepEqual([path, body, polls().length], ["/api/games/one/messages", MOVE, 2]);
    assert.equal(headers["X-CSRFToken"], "secret");
    await clock.tickAsync(20_000);
    assert.deepEqual(heard.offline, []);
  });
}

test("it polls every 0.9 s, more rarely when hidden, and stops when the socket is back", async (t) => {
  const { connection } = connect(t);
  await clock.tickAsync(2_700);
  document.hidden = true;
  await clock.tickAsync(6_900);
  assert.deepEqual(gaps(polls().map(({ at }) => at)), [900, 900, 900, 3_000, 3_000]);
  assert.equal(network.requests.length - polls().length, 2);

  const socket = answerSocket();
  connection.send(MOVE);
  await clock.tickAsync(4_000);
  assert.deepEqual([polls().length, socket.sent], [6, [{ type: "ping", hidden: true }, MOVE]]);
});

test("a player polls with a ping, which shows that they are there, and a watcher reads", async (t) => {
  connect(t);
  connect(t, state({ your_seats: [] }));
  await clock.tickAsync(900);
  assert.deepEqual(
    polls().map(({ path, body }) => [path, body]),
    [
      ["/api/games/one/messages", { type: "ping" }],
      ["/api/games/one", undefined],
    ],
  );
});

test("a refusal over HTTP comes as the socket's error would", async (t) => {
  const { connection, heard } = connect(t);
  network.answer = () => ({ error: { code: "stale", message: "Too late." } });
  connection.send(MOVE);
  await clock.tickAsync(0);
  assert.deepEqual(heard.messages, [
    { type: "error", code: "stale", message: "Too late.", about: "move" },
  ]);
});

for (const [fault, answer] of [
  ["fails", deadLine],
  ["hangs", () => new Promise(() => {})],
]) {
  test(`it is offline while polling ${fault} too`, async (t) => {
    const { heard } = connect(t);
    network.answer = answer;
    await clock.tickAsync(4_000);
    assert.deepEqual(heard.offline, [true]);
    network.answer = () => state();
    await clock.tickAsync(10_000);
    assert.deepEqual(heard.offline, [true, false]);
  });
}

test("a refused socket is tried again ever more slowly, but at least every 10 s", async (t) => {
  connect(t);
  const tries = [];
  while (tries.length < 12) {
    const socket = network.sockets.at(-1);
    tries.push(performance.now());
    socket.drop();
    while (network.sockets.at(-1) === socket) await clock.nextAsync();
  }
  const waits = gaps(tries);
  assert.ok(waits[0] <= 200 && waits.at(-1) >= 5_000 && Math.max(...waits) <= 10_000, `${waits}`);
});

test("a silent socket is replaced within 10 s if seconds matter, and else within 20", async (t) => {
  for (const [isUrgent, within] of [
    [true, 10_000],
    [false, 20_000],
  ]) {
    const { connection, heard } = connect(t);
    heard.isUrgent = isUrgent;
    const socket = answerSocket();
    await clock.tickAsync(within - 1);
    assert.equal(socket.readyState, WebSocket.OPEN);
    await clock.tickAsync(201);
    assert.notEqual(network.sockets.at(-1), socket);
    connection.close();
  }
});

test("waking up catches up at once over a dead socket, and then replaces it", async (t) => {
  const { heard } = connect(t);
  answerSocket();
  document.dispatchEvent(new Event("visibilitychange"));
  assert.deepEqual([heard.stale, network.sockets.length], [1, 1]);
  await clock.tickAsync(5_200);
  assert.equal(network.sockets.length, 2);
});

test("either way tells of a deleted game, and neither calls it an outage", async (t) => {
  const { heard } = connect(t);
  network.answer = () => ({ error: { code: "not_found", message: "No such game." } });
  answerSocket().drop(4404);
  assert.equal(heard.stale, 1);
  await clock.tickAsync(900);
  assert.deepEqual([heard.stale, heard.offline], [2, []]);
});

test("a closed connection leaves no timer, and ignores what was on its way", async (t) => {
  const { connection, heard } = connect(t);
  connection.send(MOVE);
  connection.close();
  await clock.tickAsync(0);
  dispatchEvent(new Event("online"));
  assert.deepEqual([heard.messages, heard.stale, clock.countTimers()], [[], 0, 0]);
});

test("a request that gets no answer in 10 s is a refusal that may pass", async () => {
  network.answer = () => new Promise(() => {});
  const refused = assert.rejects(get("/api/games"), { code: "offline", isPassing: true });
  await clock.tickAsync(10_000);
  await refused;
});
