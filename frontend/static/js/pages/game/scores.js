/** The streak, the best one, and how careful the AI has become. */

import { byId, fill, setText } from "../../ui/dom.js";

/** @import {Table} from "./types" */

/** @param {Table} table */
export function mountScores(table) {
  const moods = [
    gettext("The AI is doodling"),
    gettext("The AI is waking up"),
    gettext("The AI is watchful"),
    gettext("The AI is careful"),
    gettext("The AI is merciless"),
  ];
  table.watch(() => {
    const { streak, care, result } = table.state;
    // A win is not counted on the page until its last line is.
    if (result && !table.isOver()) return;
    table.best = Math.max(table.best, streak ?? 0);
    const count = byId("streak");
    if (Number(count.textContent) < (streak ?? 0)) count.classList.add("risen");
    else if (!result) count.classList.remove("risen");
    setText(count, `${streak}`);
    setText(byId("best"), `${table.best}`);
    const percent = Math.round((care ?? 0) * 100);
    setText(byId("mood"), moods[Math.min(4, Math.floor(percent / 20))]);
    setText(byId("care"), fill(gettext("%(percent)s% perfect moves"), { percent }));
    byId("care-bar").style.width = `${percent}%`;
  });
}
