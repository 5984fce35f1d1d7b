/** A pupil's page for a question to answer, or for a win over the AI. */

import { post } from "../../net/api.js";
import { byId, setText } from "../../ui/dom.js";
import { onSubmit } from "../forms.js";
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
  await (level ? startPractice({ level, seat: 1 }) : handIn());
});
form.addEventListener("input", () => setText(byId("saved"), ""));
