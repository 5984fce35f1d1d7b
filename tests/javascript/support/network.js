/** Stand-ins for `WebSocket` and `fetch`, which a test opens, answers and breaks. */

import { beforeEach } from "node:test";

export const network = {
  sockets: [],
  requests: [],
  /** The JSON for a request. It throws for a dead line, and answers `{error}` to refuse. */
  answer: null,
};

globalThis.CloseEvent = class extends Event {
  constructor(code) {
    super("close");
    this.code = code;
  }
};

globalThis.WebSocket = class {
  static OPEN = 1;
  readyState = 0;
  sent = [];

  constructor(url) {
    this.url = url;
    network.sockets.push(this);
  }

  send(text) {
    this.sent.push(JSON.parse(text));
  }

  close() {
    this.readyState = 3;
  }

  accept() {
    this.readyState = 1;
    this.onopen?.();
  }

  receive(message) {
    this.onmessage?.({ data: JSON.stringify(message) });
  }

  drop(code = 1006) {
    this.close();
    this.onclose?.(new CloseEvent(code));
  }
};

globalThis.fetch = async (path, { body, headers, signal }) => {
  const request = { path, headers, body: body && JSON.parse(body), at: performance.now() };
  network.requests.push(request);
  const aborted = new Promise((_, reject) => signal.addEventListener("abort", reject));
  const json = await Promise.race([network.answer(request), aborted]);
  return { ok: !json.error, json: async () => json };
};

export function deadLine() {
  throw new TypeError("Failed to fetch");
}

beforeEach(() => Object.assign(network, { sockets: [], requests: [], answer: deadLine }));
