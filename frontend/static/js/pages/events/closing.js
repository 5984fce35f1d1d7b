/** The figures with which a class or an arena closes, and the question that they raise. */

import { byId, fill, setText } from "../../ui/dom.js";

/** @param {import("./types").EventState} state */
export function showClosing({ summary, variant = "" }) {
  byId("closing").hidden = !summary;
  if (!summary) return;
  const { played, drawn, first_player_won, example } = summary;
  setText(byId("played"), `${played}`);
  setText(byId("drawn"), `${drawn}`);
  const share = { won: first_player_won, played };
  setText(byId("first-won"), fill(gettext("%(won)s of %(played)s"), share));
  const question = played
    ? gettext("Not one draw. Was that luck?")
    : gettext("Could a game ever be drawn?");
  setText(byId("question"), drawn ? gettext("Who wins if nobody makes a mistake?") : question);
  if (!example) return;
  setText(byId("proof"), gettext("Prove it on a board that we played"));
  const board = new URLSearchParams({ variant, moves: example });
  byId("proof").setAttribute("href", `/learn/no-draw?${board}`);
}
