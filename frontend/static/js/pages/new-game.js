/** The form that sets up a friend, practice or pass-and-play game. */

import { explain, post } from "../net/api.js";
import { byId, onSubmit, setText } from "../ui/dom.js";
import { introducer } from "./introduce.js";

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const { mode } = form.dataset;
const introduce = introducer(form.dataset.name ?? "");

/** @param {string} name */
const valueFor = (name) => `${new FormData(form).get(name) ?? ""}`;

/** @param {string} name @param {string} value */
function choose(name, value) {
  const input = form.querySelector(`[name="${name}"][value="${value}"]`);
  if (input instanceof HTMLInputElement) input.checked = true;
}

function showVariantOptions() {
  const variant = valueFor("variant");
  for (const part of form.querySelectorAll("[data-variant]")) {
    part.toggleAttribute("hidden", part.getAttribute("data-variant") !== variant);
  }
  if (variant !== "three-players" && valueFor("seat") === "2") choose("seat", "");
  if (variant === "two-lines" && mode === "practice") choose("seat", "1");
}

function request() {
  const [variant, seat, clock] = ["variant", "seat", "clock"].map(valueFor);
  const [seconds, increment] = clock.split("+").map(Number);
  return {
    mode,
    variant,
    level: valueFor("level") || "medium",
    seat: seat ? Number(seat) : null,
    clock: clock ? { seconds, increment } : null,
    ai_seats: variant === "three-players" && valueFor("third") === "ai" ? [2] : [],
  };
}

form.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLInputElement && target.name === "variant") showVariantOptions();
});

onSubmit(form, async () => {
  try {
    await introduce(valueFor("name"));
    location.assign(`/g/${(await post("/api/games", request())).id}`);
  } catch (error) {
    setText(byId("problem"), explain(error));
  }
});

showVariantOptions();
byId("start").removeAttribute("disabled");
