/** A pupil without their card asks the teacher to let them in. */

import { explain, post } from "../../net/api.js";
import { byId, setText } from "../../ui/dom.js";
import { onSubmit } from "../forms.js";

const form = /** @type {HTMLFormElement} */ (byId("ask"));
const { code } = form.dataset;

let picked = "";
for (const button of form.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    picked = button.value;
  });
}

onSubmit(form, async () => {
  try {
    await post(`/api/events/${code}/reclaim`, { name: picked || new FormData(form).get("name") });
    location.replace(`/j/${code}`);
  } catch (error) {
    setText(byId("problem"), explain(error));
    byId("problem").scrollIntoView({ block: "center" });
  }
});
