/** Keeps the sheet to print on the board that the picker shows. */

import { explain } from "../../net/api.js";
import { readPage } from "../../net/page.js";
import { byId, setText } from "../../ui/dom.js";
import { pickBoard, showBoard } from "./picker.js";

const shown = () => byId("sheet").dataset.board ?? "";
let wanted = shown();

pickBoard(byId("picker"), async (id) => {
  if (id === wanted) return;
  wanted = id;
  byId("print").toggleAttribute("disabled", true);
  try {
    const sheet = (await readPage(`?board=${id}`)).getElementById("sheet");
    if (id !== wanted || !sheet) return;
    byId("sheet").replaceWith(sheet);
    history.replaceState(null, "", `?board=${id}`);
    setText(byId("problem"), "");
  } catch (error) {
    if (id !== wanted) return;
    setText(byId("problem"), explain(error));
    wanted = shown();
    showBoard(byId("picker"), wanted);
  }
  byId("print").removeAttribute("disabled");
});
