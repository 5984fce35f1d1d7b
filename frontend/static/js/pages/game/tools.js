/** The buttons under the board, and their keys. */

import { penName } from "../../board/board.js";
import { isPageKey } from "../../board/input.js";
import { explain, get, Refusal } from "../../net/api.js";
import { announce, byId, fill, setText } from "../../ui/dom.js";
import { notify, revealNext } from "./reveal.js";
import { describeSafe } from "./seats.js";
import { command, sendMove } from "./session.js";
import { absentee, canMove, hasMoved, isOver, mySeat, rules, table, update } from "./table.js";
import { describeStatus, ends } from "./words.js";

const tools = [...byId("tools").querySelectorAll("[data-tool]")];
const resignDialog = /** @type {HTMLDialogElement} */ (byId("resign-dialog"));

async function askForHint() {
  revealNext(true);
  try {
    const { ply, line, colour, wins } = await get(`/api/games/${table.state.id}/hint`);
    if (ply !== table.state.moves.length || !canMove()) return;
    let text = gettext("Try joining %(a)s and %(b)s.");
    if (wins) text = gettext("Join %(a)s and %(b)s: it wins with best play.");
    if (wins === false)
      text = gettext("No line wins against best play. %(a)s–%(b)s holds out longest.");
    update({ hint: line, chosenColour: colour });
    notify(fill(text, ends(line)));
  } catch (error) {
    notify(explain(error), error instanceof Refusal ? error.url : undefined);
  }
}

/** @param {number} steps */
function stepReplay(steps) {
  const total = table.state.moves.length;
  const ply = Math.max(0, Math.min(total, (table.replayAt ?? total) + steps));
  update({ replayAt: ply === total ? null : ply, notice: null });
  announce(describeStatus().join(". "));
}

/** @param {number} colour */
function chooseColour(colour) {
  const { proposal } = table;
  update({ chosenColour: colour, proposal: proposal && [proposal[0], proposal[1], colour] });
  announce(`${penName(colour)}, ${describeSafe(colour)}`);
}

export const undo = () => command("undo", { ply: table.state.moves.length });

/** @type {Record<string, () => void>} */
const actions = {
  undo,
  hint: askForHint,
  safe: () => update({ safeOnly: !table.safeOnly }),
  resign: () => resignDialog.showModal(),
  abort: () => command("abort"),
  claim: () => command("claim"),
  confirm: () => table.proposal && sendMove(table.proposal),
  cancel: () => update({ proposal: null }),
  first: () => stepReplay(Number.NEGATIVE_INFINITY),
  back: () => stepReplay(-1),
  forward: () => stepReplay(1),
  last: () => stepReplay(Number.POSITIVE_INFINITY),
};

/** The tools on offer now, each with whether it can be used. @returns {Record<string, boolean>} */
function offered() {
  const { state, proposal, replayAt, previousId } = table;
  if (proposal) return { confirm: true, cancel: true };
  if (isOver()) {
    const [canGoBack, canGoOn] = [(replayAt ?? state.moves.length) > 0, replayAt !== null];
    return { first: canGoBack, back: canGoBack, forward: canGoOn, last: canGoOn, result: true };
  }
  if (state.status === "waiting") return {};
  const seat = mySeat();
  const isSeated = state.your_seats.length > 0;
  const isFriend = state.mode === "friend";
  const canAbort = isFriend && seat !== null && !hasMoved(seat);
  const canClaim = absentee()?.seconds === 0;
  const isOpening = state.moves.length === 0;
  const entries = [
    isSeated &&
      ["practice", "local"].includes(state.mode) && ["undo", state.your_seats.some(hasMoved)],
    isSeated && state.mode === "practice" && ["hint", canMove()],
    rules.dots > 6 && ["safe", true],
    isSeated && isFriend && ["say", true],
    state.mode === "streak" && ["help", true],
    isOpening && state.mode === "streak" && !table.best && ["lesson", true],
    isOpening && previousId && ["previous", true],
    canClaim && ["claim", true],
    !canClaim && canAbort && ["abort", true],
    !canClaim && !canAbort && isSeated && !(isOpening && state.streak === 0) && ["resign", true],
  ];
  return Object.fromEntries(entries.filter((entry) => Array.isArray(entry)));
}

export function showTools() {
  const available = offered();
  for (const tool of tools) {
    const name = tool.getAttribute("data-tool") ?? "";
    tool.toggleAttribute("hidden", !(name in available));
    // Not `disabled`, which would throw a keyboard's focus off the button just pressed.
    tool.setAttribute("aria-disabled", `${available[name] === false}`);
    if (name === "safe") tool.setAttribute("aria-pressed", `${table.safeOnly}`);
    if (name === "previous") tool.setAttribute("href", `/g/${table.previousId}/review`);
    if (name === "claim") {
      const hasBegun = hasMoved(table.state.seats.length - 1);
      setText(tool, hasBegun ? gettext("Claim the win") : gettext("Call the game off"));
    }
  }
  for (const [colour, label] of [...document.querySelectorAll("#colours label")].entries()) {
    const [input, count] = [label.querySelector("input"), label.querySelector("span:last-child")];
    if (input) input.checked = colour === table.chosenColour;
    if (count) setText(count, describeSafe(colour));
  }
}

export function focusConfirm() {
  byId("confirm").focus();
}

for (const tool of tools) {
  const action = actions[tool.getAttribute("data-tool") ?? ""];
  tool.addEventListener("click", () => tool.getAttribute("aria-disabled") === "true" || action?.());
}
for (const [colour, input] of [...document.querySelectorAll("#colours input")].entries()) {
  input.addEventListener("change", () => chooseColour(colour));
}
byId("resign").addEventListener("click", () => command("resign"));

document.addEventListener("keydown", (event) => {
  if (!isPageKey(event)) return;
  const replayKeys = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };
  const step = Object.entries(replayKeys).find(([key]) => key === event.key)?.[1];
  if (step && isOver()) actions[step]();
  else if (event.key === "Escape" && table.proposal) actions.cancel();
  else if (rules.sharesColours && /^[1-3]$/.test(event.key)) chooseColour(Number(event.key) - 1);
});
