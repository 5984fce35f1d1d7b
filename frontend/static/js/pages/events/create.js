/** The form that makes a class or an arena, or runs one again. */

import { explain, post } from "../../net/api.js";
import { byId, onSubmit, setText } from "../../ui/dom.js";

const form = /** @type {HTMLFormElement} */ (byId("new-event"));

/** The same choices sent twice make one event, even if the first answer is lost. */
let key = "";
const renewKey = () => {
  key = crypto.getRandomValues(new Uint32Array(2)).join("-");
};

function request() {
  const fields = new FormData(form);
  const text = (/** @type {string} */ name) => `${fields.get(name) ?? ""}`;
  const [seconds, increment] = text("clock").split("+").map(Number);
  return {
    key,
    kind: text("kind"),
    name: text("name"),
    group: Number(text("group")) || null,
    variant: text("variant"),
    clock: seconds ? { seconds, increment } : null,
    ai: fields.has("ai"),
    public: fields.has("public"),
    bots: fields.has("bots"),
    minutes: Number(text("minutes")) || null,
    starts_at: text("starts_at") ? new Date(text("starts_at")).toISOString() : null,
  };
}

onSubmit(form, async () => {
  try {
    await post("/api/me");
    location.assign(`/j/${(await post("/api/events", request())).code}/wall`);
  } catch (error) {
    setText(byId("problem"), explain(error));
  }
});
form.addEventListener("input", renewKey);
addEventListener("pageshow", renewKey);
renewKey();
form.querySelector("[type=submit]")?.removeAttribute("disabled");
