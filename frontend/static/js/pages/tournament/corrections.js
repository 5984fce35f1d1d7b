/** What a host can do to a pairing: enter its result, take that back, or have it played again. */

import { byId, setText } from "../../ui/dom.js";
import { asPoints } from "../events/figures.js";
import { onSubmit } from "../forms.js";
import { isBye } from "./schedule.js";

/** @import {Control, Pairing, Schedule} from "./types" */

/** @param {string} id */
const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** @param {Control} control @param {() => void} onDone */
export function mountCorrections(control, onDone) {
  const scores = ["points-0", "points-1"].map(selectById);
  const through = selectById("through");
  /** The one that the form was filled in for. @type {Pairing | null} */
  let shown = null;
  let games = 2;
  let isKnockOut = false;

  const points = () => scores.map(({ value }) => Number(value));
  const needsWinner = () => isKnockOut && points()[0] > 0 && points()[0] === points()[1];
  const showWinner = () => byId("through-field").toggleAttribute("hidden", !needsWinner());

  /** @param {string} order @param {object} details */
  async function send(order, details = {}) {
    if (await control(order, { pairing: shown?.id, ...details }, byId("pairing-problem"))) onDone();
  }

  /** @param {Schedule} schedule @param {Pairing} pairing */
  function fillIn(schedule, pairing) {
    ({ isKnockOut } = schedule);
    games = schedule.state.games_per_match ?? 2;
    // A knock-out may take a second match and a deciding game.
    const most = isKnockOut ? 2 * games + 1 : games;
    scores.forEach((select, side) => {
      const halves = Array.from({ length: 2 * most + 1 }, (_, count) => count / 2);
      select.replaceChildren(...halves.map((each) => new Option(asPoints(each), `${each}`)));
      select.value = `${pairing.over ? pairing.points?.[side] : games * (1 - side)}`;
      setText(byId(`side-${side}`), schedule.name(pairing.members[side]));
    });
    through.replaceChildren(...pairing.members.map((id) => new Option(schedule.name(id), `${id}`)));
    through.value = `${pairing.winner ?? pairing.members[0]}`;
    showWinner();
  }

  scores.forEach((select, side) => {
    select.addEventListener("change", () => {
      // The other score follows the first one that is set, and can then be changed by itself.
      const [own, other] = [points()[side], scores[1 - side]];
      select.dataset.isSet = "yes";
      if (own <= games && !other.dataset.isSet) other.value = `${games - own}`;
      showWinner();
    });
  });
  onSubmit(byId("enter-result"), () =>
    send("result", { points: points(), ...(needsWinner() && { winner: Number(through.value) }) }),
  );
  onSubmit(byId("replay"), () => send("replay"));
  byId("take-result-back").addEventListener("click", () => send("result"));

  return {
    reset() {
      shown = null;
      for (const { dataset } of scores) delete dataset.isSet;
      for (const details of byId("corrections").querySelectorAll("details")) details.open = false;
      setText(byId("pairing-problem"), "");
    },
    /** @param {Schedule} schedule @param {Pairing} pairing */
    show(schedule, pairing) {
      byId("corrections").hidden = pairing.id === undefined || isBye(pairing);
      byId("take-result-back").hidden = !pairing.corrected;
      const summary = pairing.over ? gettext("Correct the result") : gettext("Enter a result");
      setText(byId("result-summary"), summary);
      if (!shown || shown.id !== pairing.id) fillIn(schedule, pairing);
      shown = pairing;
    },
  };
}
