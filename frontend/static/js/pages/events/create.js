/** The form that makes an event, or runs one again. */

import { post } from "../../net/api.js";
import { byId } from "../../ui/dom.js";
import { newKey, onSubmit } from "../forms.js";

const form = /** @type {HTMLFormElement} */ (byId("new-event"));

let key = "";
const renewKey = () => {
  key = newKey();
};

function request() {
  const fields = new FormData(form);
  const text = (/** @type {string} */ name) => `${fields.get(name) ?? ""}`;
  const [seconds, increment] = text("clock").split("+").map(Number);
  const format = text("format");
  const days = Number(text("clock").match(/^(\d+)d$/)?.[1]);
  return {
    key,
    kind: format ? "tournament" : text("kind"),
    ...(format && { format, seeding: text("seeding") }),
    name: text("name"),
    group: Number(text("group")) || null,
    variant: text("variant"),
    clock: days ? { days } : seconds ? { seconds, increment } : null,
    ai: fields.has("ai"),
    public: fields.has("public"),
    bots: fields.has("bots"),
    minutes: Number(text("minutes")) || null,
    starts_at: text("starts_at") ? new Date(text("starts_at")).toISOString() : null,
  };
}

/** Shows only the fields and the rules of the chosen format. */
function showFormat() {
  const format = `${new FormData(form).get("format") || "arena"}`;
  for (const part of form.querySelectorAll("[data-for]")) {
    const applies = part.getAttribute("data-for")?.split(" ").includes(format);
    part.toggleAttribute("hidden", !applies);
    for (const field of part.querySelectorAll("input, select, option")) {
      field.toggleAttribute("disabled", !applies);
      if (!applies && field instanceof HTMLOptionElement) field.selected = false;
    }
  }
}

onSubmit(form, async () => {
  await post("/api/me");
  location.assign(`/j/${(await post("/api/events", request())).code}/wall`);
});
form.addEventListener("input", renewKey);
addEventListener("pageshow", renewKey);
renewKey();
if (document.getElementById("formats")) {
  form.addEventListener("input", showFormat);
  addEventListener("pageshow", showFormat);
  showFormat();
}
