/** Everything in a page that follows topics shares one socket, or one poll. */

import assert from "node:assert/strict";
import { test } from "node:test";
import { followTopics } from "../../frontend/static/js/net/live.js";
import { clock } from "./support/globals.js";
import { network } from "./support/network.js";

const news = (topic, revision) => ({ type: "topic", topic, revision, state: revision });

function follow(t, ...topics) {
  const heard = [];
  const follower = followTopics(topics, {
    onState: (_, state) => heard.push(state),
    onError: ({ code }) => heard.push(code),
  });
  t.after(follower.close);
  return { ...follower, heard };
}

test("followers share a socket, and a later one gets the last state at once", async (t) => {
  const first = follow(t, "lobby");
  const [socket] = network.sockets;
  socket.accept();
  socket.receive(news("lobby", 1));
  const second = follow(t, "lobby", "me");
  await clock.tickAsync(0);
  first.close();
  socket.receive(news("lobby", 2));
  assert.deepEqual([first.heard, second.heard, network.sockets.length], [[1], [1, 2], 1]);
  assert.deepEqual(socket.sent.at(-2), { type: "follow", topics: ["lobby", "me"] });
  second.close();
  assert.deepEqual([socket.readyState, clock.countTimers()], [3, 0]);
});

test("without a socket they share a poll, which names what it has seen", async (t) => {
  const [first, second] = [follow(t, "lobby"), follow(t, "lobby", "me")];
  const refused = { type: "error", topic: "me", code: "not_found" };
  network.answer = () => ({ messages: [news("lobby", network.requests.length), refused] });
  await clock.tickAsync(900);
  first.close();
  await clock.tickAsync(900);
  assert.deepEqual([first.heard, second.heard], [[1], [1, "not_found", 2]]);
  assert.deepEqual(network.requests[1].body, {
    topics: ["lobby", "me"],
    seen: { lobby: 1 },
    hidden: false,
  });
});
