/** The buttons under the board, and their keys. */

import { isPageKey } from "../../board/input.js";
import { byId, fill } from "../../ui/dom.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import { setSentence } from "../../ui/sentences.js";
import { worksOffline } from "../../ui/worker.js";
import { describeStatus, speak } from "./words.js";

/** @import {Part, Session, Table, Tools} from "./types" */

/** On three tools with icons, across a phone. */
const MOST_LETTERS = 26;
/** @type {Record<string, string>} */
const REPLAY_KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

/** @param {Table} table @param {Part[]} parts @returns {Tools} */
export function offeredTools(table, parts) {
  const { state, replayAt, previousId, unsaved } = table;
  if (table.proposal) return { confirm: true, cancel: true };
  if (table.isOver()) {
    const [canGoBack, canGoOn] = [(replayAt ?? state.moves.length) > 0, replayAt !== null];
    const onward = table.isNextNew ? "next" : "result";
    return { first: canGoBack, back: canGoBack, forward: canGoOn, last: canGoOn, [onward]: true };
  }
  if (state.status === "waiting") return {};
  const { terms } = state;
  const isSeated = table.isSeated();
  if (terms.streak && isSeated && table.isOffline && worksOffline()) return { practise: true };
  const isOpening = state.moves.length === 0;
  /** @type {Tools} */
  const more = Object.assign({}, ...parts.map((part) => part.tools?.(table)));
  const hasOtherExit = more.claim || more.abort || more.allow;
  const hasUnsaved = unsaved && !state.streak;
  /** @param {unknown} applies @param {boolean} [isUsable] */
  const offer = (applies, isUsable = true) => (applies ? isUsable : undefined);
  return {
    undo: offer(isSeated && terms.undo, state.your_seats.some(table.hasMoved)),
    safe: offer(table.rules.isLarge),
    unsaved: offer(terms.streak && hasUnsaved),
    help: offer(terms.streak && !hasUnsaved),
    lesson: offer(isOpening && terms.streak && !table.best),
    previous: offer(isOpening && previousId),
    resign: offer(isSeated && !hasOtherExit && !(isOpening && state.streak === 0)),
    ...more,
  };
}

/** @param {Table} table */
export function describeResigning(table) {
  const { terms, match, turn, your_seats } = table.state;
  if (terms.streak) return gettext("It counts as a loss, and ends your streak.");
  if (match && match.number < match.games) return gettext("You lose this game. The match goes on.");
  if (!terms.one_device) return gettext("It counts as a loss.");
  const seat = your_seats.find((each) => each === turn) ?? your_seats[0];
  return fill(gettext("%(name)s resigns, and loses the game."), { name: table.nameOf(seat) });
}

/** @param {Table} table @param {Session} session @param {Part[]} parts */
export function mountTools(table, session, parts) {
  const row = byId("tools");
  const tools = /** @type {HTMLElement[]} */ ([...row.children]);
  const resignDialog = /** @type {HTMLDialogElement} */ (byId("resign-dialog"));
  let askedIn = "";
  let shownId = table.state.id;

  /** @param {number} steps */
  function stepReplay(steps) {
    const total = table.state.moves.length;
    const ply = Math.max(0, Math.min(total, (table.replayAt ?? total) + steps));
    table.update({ replayAt: ply === total ? null : ply, hasReplayed: true, notice: null });
    speak(describeStatus(table).join(". "));
  }

  /** @type {Record<string, () => unknown>} */
  const actions = {
    undo: session.undo,
    ...Object.assign({}, ...parts.map((part) => part.actions?.(table, session))),
    safe: () => table.update({ safeOnly: !table.safeOnly }),
    resign() {
      askedIn = table.state.id;
      setSentence(byId("resign-effect"), describeResigning(table));
      resignDialog.showModal();
    },
    confirm: () => table.proposal && session.sendMove(table.proposal),
    cancel: () => table.update({ proposal: null }),
    first: () => stepReplay(Number.NEGATIVE_INFINITY),
    back: () => stepReplay(-1),
    forward: () => stepReplay(1),
    last: () => stepReplay(Number.POSITIVE_INFINITY),
    next: session.followToLatest,
  };

  table.watch(() => {
    // The next game of a series can begin under a finger that is on its way to "Next game".
    if (shownId && shownId !== table.state.id) ignoreTaps(row);
    shownId = table.state.id;
    const available = offeredTools(table, parts);
    for (const tool of tools) {
      const name = tool.dataset.tool ?? "";
      tool.hidden = available[name] === undefined;
      // Not `disabled`, which would throw a keyboard's focus off the button just pressed.
      tool.setAttribute("aria-disabled", `${available[name] === false}`);
      if (name === "safe") tool.setAttribute("aria-pressed", `${table.safeOnly}`);
      if (name === "previous") tool.setAttribute("href", `/g/${table.previousId}/review`);
      if (name === "unsaved") tool.setAttribute("href", `/g/${table.unsaved?.id}`);
    }
    const shown = [...row.children].filter((tool) => !tool.hasAttribute("hidden"));
    const isWordy = shown.map((tool) => tool.textContent).join("").length > MOST_LETTERS;
    row.classList.toggle("crowded", shown.length > (isWordy ? 2 : 3));
    // Left open, it would resign the next game.
    if (table.isOver() || table.state.id !== askedIn) resignDialog.close();
  });

  for (const tool of tools) {
    const isUsable = () => tool.getAttribute("aria-disabled") !== "true";
    table.listen(tool, "click", () => isUsable() && actions[tool.dataset.tool ?? ""]?.());
  }
  table.listen(byId("resign"), "click", () => session.command("resign"));
  table.listen(document, "keydown", (event) => {
    if (!isPageKey(event)) return;
    if (event.key in REPLAY_KEYS && table.isOver()) actions[REPLAY_KEYS[event.key]]();
    else if (event.key === "Escape" && table.proposal) actions.cancel();
  });
}
