/** The page on which any game but one's own streak is played, watched and replayed. */

import { pageData } from "../ui/dom.js";
import { mountEventGame } from "./events/at-board.js";
import { coloursPart, hintsPart } from "./game/aids.js";
import { withWords } from "./game/board-words.js";
import { mountCard } from "./game/card.js";
import { gettingReadyPart } from "./game/getting-ready.js";
import { mountInvitation } from "./game/invitation.js";
import { recallLastGame } from "./game/last-game.js";
import { opponentPart } from "./game/opponent.js";
import { buildPage } from "./game/page.js";
import { mountSeats } from "./game/seats.js";
import { Table } from "./game/table.js";
import { serverTransport } from "./game/transport.js";

const page = pageData("page");
export const table = new Table({ ...page, rules: withWords(page.rules) });
const { terms } = table.state;

buildPage(table, serverTransport, [
  { mount: mountSeats },
  gettingReadyPart,
  ...(terms.hints ? [hintsPart] : []),
  ...(table.choosesColour() ? [coloursPart] : []),
  ...(terms.presence ? [opponentPart, { mount: mountInvitation }] : []),
  { mount: () => recallLastGame(table, page.lastGame) },
  { mount: mountCard },
  ...(table.state.event ? [{ mount: mountEventGame }] : []),
]);
