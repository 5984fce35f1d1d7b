/** The board, the status under it and the list of lines. */

import { createBoard } from "../../board/board.js";
import { lineName } from "../../board/geometry.js";
import { svg } from "../../board/lines.js";
import { byId, fill, make, setText, siteName } from "../../ui/dom.js";
import { plain, setSentence } from "../../ui/sentences.js";
import { isOn } from "../../ui/settings.js";
import { playSound } from "../../ui/sound.js";
import { boardView } from "./board-view.js";
import { describeMove, describeStatus, ends, speak } from "./words.js";

/** @import {Part, Session, Table} from "./types" */

/** @param {number} pen */
export const swatch = (pen) =>
  svg(
    "svg",
    { class: "swatch", viewBox: "0 0 26 10", "aria-hidden": "true" },
    svg("path", { class: `stroke pen-${pen}`, d: "M3 5h20" }),
  );

/** @param {Table} table @param {Session} session */
export function mountBoard(table, session) {
  const element = byId("board");
  const board = createBoard(element, {
    dots: table.rules.dots,
    say: speak,
    onPick(dot) {
      table.update({ held: dot, notice: null, proposal: null });
      session.revealNext(true);
      session.sendPick(dot);
    },
    onDraw([a, b]) {
      if (!isOn("confirm")) return session.sendMove([a, b, table.colourInHand()]);
      table.update({ held: null, proposal: [a, b, table.colourInHand()] });
      session.sendPick(null);
      speak(describeStatus(table).join(" "));
      byId("confirm").focus();
    },
    onTaken(line) {
      playSound("refused");
      const text = gettext("%(a)s and %(b)s are joined already. Choose a free line.");
      table.notify(fill(text, ends(line)));
    },
  });
  table.signal.addEventListener("abort", board.destroy);

  table.watch(() => {
    if (table.held === null && board.held() !== null) board.release();
    board.show(boardView(table));
    element.classList.toggle("paused", table.state.paused);
  });

  // A control that goes away hands the focus to the board, not to the top of the page.
  let lastDot = /** @type {HTMLElement} */ (element.querySelector("button"));
  table.listen(element, "focusin", ({ target }) => {
    lastDot = target;
  });
  table.watch(() => {
    const focused = document.activeElement;
    // Once the other views have been drawn.
    queueMicrotask(() => {
      const isLost = [focused, document.body].includes(document.activeElement);
      if (isLost && focused?.closest("main [hidden]")) lastDot.focus({ preventScroll: true });
    });
  });
}

/** @param {Table} table @param {Part[]} parts */
export function mountStatus(table, parts) {
  const usualTitle = document.title;
  let spoken = table.notice;

  table.watch(() => {
    const advice = parts.map((part) => part.advice?.(table)).find(Boolean);
    const [headline, detail] = describeStatus(table, advice);
    const { notice, presence, state } = table;
    setSentence(byId("headline"), headline);
    setSentence(byId("detail"), notice?.text ?? detail);
    byId("notice-link").hidden = !notice?.url;
    byId("notice-link").setAttribute("href", notice?.url ?? "");
    if (notice && notice !== spoken) speak(notice.text);
    spoken = notice;
    byId("status").classList.toggle("noticed", Boolean(notice) || table.isOffline);
    byId("status").classList.toggle("caption", table.replayAt !== null);
    const watching = presence?.watching ?? 0;
    byId("watching").hidden = !watching;
    const watchers = ngettext("%(watching)s watching", "%(watching)s watching", watching);
    setText(byId("watchers"), fill(watchers, { watching }));
    const showsTurn = state.terms.presence && state.status !== "waiting";
    const title = showsTurn ? `${plain(headline)} · ${siteName()}` : usualTitle;
    if (document.title !== title) document.title = title;
  });
}

/** @param {Table} table */
export function mountMoveList(table) {
  let listed = "";
  table.watch(() => {
    const moves = table.shownMoves();
    const wanted = `${table.state.id} ${table.mySeat()} ${moves}`;
    if (wanted === listed) return;
    listed = wanted;
    const items = moves.map((move, ply) =>
      make(
        "li",
        {},
        swatch(table.penOf(move[2])),
        make("span", { "aria-hidden": "true", translate: "no" }, lineName(move)),
        make("span", { class: "unseen" }, plain(describeMove(table, move, ply))),
      ),
    );
    byId("moves").replaceChildren(...items);
  });
}
