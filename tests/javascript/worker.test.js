import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { mock, test } from "node:test";
import { runInNewContext } from "node:vm";

const SOURCE = readFileSync(new URL("../../frontend/static/js/worker/shell.js", import.meta.url));
const SHELL = { pages: { game: "shell" }, addresses: { "/practice": "game" }, policy: "" };

/** What the worker shows. On a slow line all its timers run out before the answer comes. */
async function shown(path, { isSlow = false, ...answer } = {}) {
  const { openPage } = load(isSlow ? (run) => run() : () => {});
  const preloadResponse = new Promise((go) => setImmediate(go, new Response("server", answer)));
  const event = { request: { url: `https://site.test${path}` }, preloadResponse, waitUntil() {} };
  return (await openPage(event, SHELL)).text();
}

function load(setTimeout, shell = SHELL) {
  const worker = { addEventListener() {}, skipWaiting: mock.fn() };
  const scope = { worker, SHELL: shell, VERSION: "1", URL, Response, setTimeout };
  runInNewContext(`${SOURCE}`, scope);
  return scope;
}

test("a slow page gives way to the shell only if the shell has the same", async () => {
  assert.equal(await shown("/practice"), "server");
  assert.equal(await shown("/practice?offline"), "shell");
  assert.equal(await shown("/practice", { isSlow: true }), "shell");
  for (const path of ["/practice?online", "/practice?variant=big", "/games", "/games?offline"]) {
    assert.equal(await shown(path, { isSlow: true }), "server", path);
  }
});

test("a proxy's error gives way to the shell, and the site's own does not", async () => {
  assert.equal(await shown("/games", { status: 502 }), "shell");
  for (const headers of [{ "Retry-After": "5" }, { "Content-Security-Policy": "default-src" }]) {
    assert.equal(await shown("/games", { status: 503, headers }), "server");
  }
});

test("a new worker asks a second time to take over", async () => {
  const timers = [];
  const { install, worker } = load((run) => timers.push(run), null);
  await install();
  assert.equal(worker.skipWaiting.mock.callCount(), 1);
  for (const run of timers) run();
  assert.equal(worker.skipWaiting.mock.callCount(), 2);
});
