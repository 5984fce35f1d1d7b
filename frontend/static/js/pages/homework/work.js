/** A teacher's page for one task, on which she can move its date or delete it. */

import { post } from "../../net/api.js";
import { byId } from "../../ui/dom.js";
import { onSubmit } from "../forms.js";
import { readDue } from "./task-form.js";

const route = `/api/tasks/${byId("changes").dataset.task}`;
const move = document.querySelector("form#move");

if (move instanceof HTMLFormElement) {
  onSubmit(move, async () => {
    await post(`${route}/due`, readDue(move));
    location.reload();
  });
}

onSubmit(byId("delete"), async () => {
  await post(route, {}, "DELETE").catch((error) => {
    if (error.code !== "not_found") throw error;
  });
  location.replace(`${byId("back").getAttribute("href")}`);
});
