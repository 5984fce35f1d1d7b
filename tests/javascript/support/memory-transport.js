/** A transport whose games are in memory. A test chooses which messages it loses. */

import { Refusal } from "../../../frontend/static/js/net/api.js";
import { createSession } from "../../../frontend/static/js/pages/game/session.js";
import { Table } from "../../../frontend/static/js/pages/game/table.js";
import { clock } from "./globals.js";
import { line, position, RULES } from "./states.js";

export const refusal = (code) => new Refusal({ code, message: `Refused: ${code}` });

/** Such as "AB DE". */
export const names = (moves) =>
  moves.map(([a, b]) => String.fromCharCode(65 + a, 65 + b)).join(" ");

export class MemoryTransport {
  /** Every message that a table has sent, lost or not. */
  sent = [];
  reopened = 0;
  loses = () => false;
  #listeners = null;
  #followed = "";

  constructor(...states) {
    this.games = new Map(states.map((state) => [state.id, state]));
  }

  create = async () => (await this.unfinished())[0];

  unfinished = async () => [...this.games.values()].filter(({ turn }) => turn !== null);

  async read(id) {
    if (!this.games.has(id)) throw refusal("not_found");
    return this.games.get(id);
  }

  connect({ id }, listeners) {
    [this.#followed, this.#listeners] = [id, listeners];
    const open = () =>
      queueMicrotask(() => {
        listeners.onOpen();
        this.tell(this.games.get(id));
      });
    open();
    return {
      send: (message) => {
        this.sent.push(message);
        if (!this.loses(message)) queueMicrotask(() => this.#answer(id, message));
      },
      reopen: () => {
        this.reopened++;
        open();
      },
      close: () => {
        this.#followed = "";
      },
    };
  }

  get listeners() {
    return this.#followed ? this.#listeners : null;
  }

  tell(message) {
    if (!this.loses(message)) this.listeners?.onMessage(message);
  }

  /** Stores a change, as another player or the server would make it, and tells the table. */
  change({ lines, ...changes }, id = this.#followed) {
    const before = this.games.get(id);
    const placed = lines === undefined ? {} : position(lines, before.variant);
    const latest = changes.next ?? before.latest;
    this.games.set(id, { ...before, ...placed, latest, revision: before.revision + 1, ...changes });
    if (id === this.#followed) this.tell(this.games.get(id));
  }

  lines = (id = "one") => names(this.games.get(id).moves);

  sentOf = (type) => this.sent.filter((message) => message.type === type);

  #answer(id, { type, ply, line, revision }) {
    if (type !== "move") return;
    const game = this.games.get(id);
    if (`${game.moves[ply]?.slice(0, 2)}` === `${line}`) this.tell(game);
    else if (ply === game.moves.length && (revision ?? game.revision) === game.revision)
      this.change({ lines: names([...game.moves, line]) }, id);
    else
      this.tell({ type: "error", code: "stale", message: "The game has moved on.", about: type });
  }
}

/** Opens a page on a state, as a reload does. */
export async function sitDown(transport, state = transport.games.get("one")) {
  const table = new Table({ state, rules: RULES[state.variant] });
  const session = createSession(table, transport);
  session.start();
  await clock.tickAsync(0);
  return {
    table,
    session,
    shown: () => names(table.shownMoves()),
    async draw(name) {
      session.sendMove([...line(name), table.colourInHand()]);
      await clock.tickAsync(0);
    },
  };
}
