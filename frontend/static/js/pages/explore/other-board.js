/** "Another board…" in a form's list of games unfolds the picker, and stands for what it shows. */

import { byId } from "../../ui/dom.js";
import { pickBoard } from "./picker.js";

const option = /** @type {HTMLOptionElement} */ (byId("other-board"));
const holder = byId("other-board-picker");

function unfold() {
  holder.hidden = !option.selected;
}

pickBoard(holder, (id) => {
  option.value = id;
});
option.parentElement?.addEventListener("input", unfold);
addEventListener("pageshow", unfold);
unfold();
