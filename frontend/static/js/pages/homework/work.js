/** A teacher's page for one task, on which she can move its date or delete it. */

import { explain, post, Refusal } from "../../net/api.js";
import { byId, onSubmit, setText } from "../../ui/dom.js";
import { readDue } from "./task-form.js";

const route = `/api/tasks/${byId("changes").dataset.task}`;
const move = document.querySelector("form#move");

if (move instanceof HTMLFormElement) {
  onSubmit(move, async () => {
    try {
      await post(`${route}/due`, readDue(move));
      location.reload();
    } catch (error) {
      setText(byId("problem"), explain(error));
    }
  });
}

onSubmit(byId("delete"), async () => {
  try {
    await post(route, {}, "DELETE");
  } catch (error) {
    const isGone = error instanceof Refusal && error.code === "not_found";
    if (!isGone) return setText(byId("problem"), explain(error));
  }
  location.replace(`${byId("back").getAttribute("href")}`);
});
