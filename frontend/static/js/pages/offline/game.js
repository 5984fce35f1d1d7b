/** The shell's first page: a game at once, against the AI or a person at this device. */

import { explain } from "../../net/api.js";
import { byId, pageData, setText } from "../../ui/dom.js";
import { ownKey } from "../../ui/person.js";
import { recall, remember } from "../../ui/settings.js";
import { hintsPart } from "../game/aids.js";
import { mountCard } from "../game/card.js";
import { buildPage } from "../game/page.js";
import { mountSeats } from "../game/seats.js";
import { Table } from "../game/table.js";
import { loadSolution } from "./solution.js";
import { createLocalTransport } from "./transport.js";

/** @import {Part} from "../game/types" */
/** @import {Opponent} from "./referee.js" */

const choices = [...byId("opponents").querySelectorAll("input")];

function firstOpponent() {
  const { opponent } = recall(ownKey("offline opponent"), { opponent: "easy" });
  const wanted = location.pathname === "/pass-and-play" ? "local" : opponent;
  return choices.find(({ value }) => value === wanted) ?? choices[0];
}

/** @param {import("./solver.js").Solver} solver */
function build(solver) {
  const { blanks, rules } = pageData("page");
  const { transport, resume } = createLocalTransport(blanks, solver);
  /** @param {HTMLInputElement} choice */
  function gameAgainst(choice) {
    choice.checked = true;
    remember(ownKey("offline opponent"), { opponent: choice.value });
    return resume(/** @type {Opponent} */ (choice.value));
  }

  /** @type {Part} */
  const opponentsPart = {
    mount(table, session) {
      for (const choice of choices) {
        table.listen(choice, "change", () => session.enter(gameAgainst(choice)));
      }
    },
  };
  const table = new Table({ state: gameAgainst(firstOpponent()), rules, isOnServer: false });
  buildPage(table, transport, [
    { mount: mountSeats },
    { ...hintsPart, tools: () => (table.state.terms.hints && hintsPart.tools?.(table)) || {} },
    { mount: mountCard },
    opponentsPart,
  ]);
}

loadSolution().then(
  ({ solver }) => build(solver),
  (error) => setText(byId("detail"), explain(error)),
);
