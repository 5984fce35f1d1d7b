/** A pupil's page for a question to answer, or for a win over the AI. */

import { explain, post } from "../../net/api.js";
import { byId, onSubmit, setText } from "../../ui/dom.js";
import { startPractice } from "../learn/practice.js";

const form = /** @type {HTMLFormElement} */ (byId("task"));
const { task, level } = form.dataset;

async function handIn() {
  await post(`/api/tasks/${task}/answer`, { answer: new FormData(form).get("answer") });
  byId("standing").hidden = true;
  setText(byId("saved"), gettext("Handed in. You can still change it."));
}

onSubmit(form, async () => {
  setText(byId("problem"), "");
  try {
    await (level ? startPractice({ variant: "classic", level, seat: 1 }) : handIn());
  } catch (error) {
    setText(byId("problem"), explain(error));
  }
});
form.addEventListener("input", () => setText(byId("saved"), ""));
form.querySelector("[type=submit]")?.removeAttribute("disabled");
