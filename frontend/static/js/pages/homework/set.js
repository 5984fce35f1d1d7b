/** The form on which a teacher sets homework. */

import { post } from "../../net/api.js";
import { byId } from "../../ui/dom.js";
import { onSubmit } from "../forms.js";
import { dayFromNow, offerKinds, readDue, readTask } from "./task-form.js";

const form = /** @type {HTMLFormElement} */ (byId("new-task"));
const due = /** @type {HTMLInputElement} */ (form.elements.namedItem("due"));

due.min = dayFromNow(0);
due.value ||= dayFromNow(7);
offerKinds(form);
onSubmit(form, async () => {
  await post(`/api/groups/${form.dataset.group}/tasks`, { ...readTask(form), ...readDue(form) });
  location.replace(location.pathname);
});
