/** The explore page's game against the AI. A blank board becomes a game with its first line. */

import { explain } from "../../net/api.js";
import { byId } from "../../ui/dom.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import { newKey } from "../forms.js";
import { withWords } from "../game/board-words.js";
import { gettingReadyPart } from "../game/getting-ready.js";
import { createSession } from "../game/session.js";
import { mountBoard, mountMoveList, mountStatus } from "../game/stage.js";
import { Table } from "../game/table.js";
import { serverTransport } from "../game/transport.js";

/** @import {Rules, State} from "../game/types" */
/** @typedef {{id: string, rules: Rules, blank: State, unfinished: State | null}} Board */

/**
 * @param {Board} board @param {State} state
 * @param {{level: () => string, onEnd: () => void, hasGuessed: () => boolean}} page
 */
export function openGame({ rules }, state, { level, onEnd, hasGuessed }) {
  const table = new Table({ state, rules: withWords(rules) });
  const session = createSession(table, serverTransport);
  const key = newKey();
  let isStarting = false;

  /** @param {number} seat @param {Move} [move] */
  async function begin(seat, move) {
    if (isStarting) return;
    isStarting = true;
    table.update({ held: null, proposal: null, pending: move ? { ply: 0, move } : null });
    try {
      const asked = { mode: "practice", variant: rules.id, level: level(), seat };
      const game = await serverTransport.create({ ...asked, key: `${key}-${seat}` });
      table.pending = null;
      session.enter(game);
      if (move && !table.signal.aborted) session.sendMove(move);
    } catch (error) {
      table.update({ pending: null });
      table.notify(explain(error));
    } finally {
      isStarting = false;
    }
  }

  /** @param {Move} move */
  const sendMove = (move) => (table.state.id ? session.sendMove(move) : void begin(0, move));

  // Nobody watches the held dot, and telling of it would start a game.
  mountBoard(table, { ...session, sendMove, sendPick() {} });
  mountMoveList(table);
  mountStatus(table, [gettingReadyPart]);
  gettingReadyPart.mount?.(table, session);

  table.listen(byId("confirm"), "click", () => table.proposal && sendMove(table.proposal));
  table.listen(byId("cancel"), "click", () => table.update({ proposal: null }));
  table.listen(byId("second"), "click", () => begin(1));
  table.listen(byId("undo"), "click", session.undo);

  let wasOver = false;
  table.watch(() => {
    const [isOver, isAsking] = [table.isOver(), Boolean(table.proposal)];
    const offered = {
      confirm: isAsking,
      cancel: isAsking,
      second: !isAsking && !table.state.id && !table.pending,
      undo: !isAsking && !isOver && table.state.your_seats.some(table.hasMoved),
      again: isOver,
      review: isOver && hasGuessed(),
      "to-guess": isOver && !hasGuessed(),
      "level-field": !isAsking && (!isOver || hasGuessed()),
    };
    for (const [id, isOffered] of Object.entries(offered)) byId(id).hidden = !isOffered;
    byId("review").setAttribute("href", `/g/${table.state.id}/review`);
    if (table.isGone) location.reload();
    if (isOver && !wasOver) {
      ignoreTaps(byId("tools"));
      onEnd();
    }
    wasOver = isOver;
  });
  session.start();

  return { begin, redraw: () => table.update({}), close: () => table.destroy() };
}
