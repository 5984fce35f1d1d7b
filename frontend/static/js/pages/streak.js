/** The page of one's own streak. It is the site's first page, so it loads as little as it can. */

import { byId, make, pageData } from "../ui/dom.js";
import { buildPage } from "./game/page.js";
import { mountScores } from "./game/scores.js";
import { Table } from "./game/table.js";
import { serverTransport } from "./game/transport.js";
import { mountTeaser } from "./learn/daily-teaser.js";

/** @import {Session} from "./game/types" */

/** @param {Table} table @param {Session} session */
function followOtherTabs(table, session) {
  const look = () => document.hidden || session.findRunningStreak();
  table.listen(document, "visibilitychange", look);
  table.listen(window, "focus", look);
}

/** The blank board comes without the result card, which is fetched during the first game.
 * @param {Table} table @param {Session} session
 */
function mountCardWithGame(table, session) {
  /** @type {"unasked" | "asked" | "failed"} */
  let card = "unasked";
  table.watch(() => {
    // A browser does not try a failed import again, so only a reload can bring the card.
    if (card === "failed" && table.isOver() && !table.isOffline) location.reload();
    if (card !== "unasked" || !table.state.id) return;
    card = "asked";
    const href = byId("result").dataset.style;
    if (href) document.head.append(make("link", { rel: "stylesheet", href }));
    import("./game/card.js").then(
      ({ mountCard }) => mountCard(table, session),
      () => {
        card = "failed";
      },
    );
  });
}

buildPage(new Table(pageData("page")), serverTransport, [
  { mount: mountScores },
  { mount: followOtherTabs },
  { mount: mountCardWithGame },
]);

const teaser = document.getElementById("daily-teaser");
if (teaser) mountTeaser(teaser);
