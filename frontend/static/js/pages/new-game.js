/** The form that sets up a friend, practice or pass-and-play game. */

import { explain, get, post } from "../net/api.js";
import { byId, make, onSubmit, pageData, setText } from "../ui/dom.js";
import { introducer } from "./introduce.js";

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const { mode } = form.dataset;
const introduce = introducer(form.dataset.name ?? "");

/** What the player pressed, by name. It comes back once the variant allows it again.
 * @type {Record<string, string>}
 */
const pressed = {};
/** Lets the server tell a repeat of this request from a wish for another game. */
let key = "";

/** @param {string} name */
const valueFor = (name) => `${new FormData(form).get(name) ?? ""}`;

const opponent = () => valueFor("opponent").trim();

/** What the template says of the chosen variant. */
const variantFacts = () =>
  /** @type {HTMLElement} */ (form.querySelector("[name=variant]:checked")).dataset;

/** A person could stall a rated match for ever, and a house bot never does. */
function needsClock() {
  if (!valueFor("rated")) return false;
  /** @type {string[]} */
  const houseBots = pageData("house-bots");
  return !houseBots.some((name) => name.toLowerCase() === opponent().toLowerCase());
}

/** @param {Element} control @param {boolean} isOff */
function greyOut(control, isOff) {
  control.toggleAttribute("disabled", isOff);
  control.closest("label")?.classList.toggle("unavailable", isOff);
}

/** Checks the first of `values` that is on offer. @param {string} name @param {string[]} values */
function choose(name, ...values) {
  const inputs = values.map((each) =>
    form.querySelector(`[name=${name}][value="${each}"]:enabled`),
  );
  const input = inputs.find(Boolean);
  if (input instanceof HTMLInputElement) input.checked = true;
}

/** Options that do not apply are greyed out rather than hidden, so that nothing moves. */
function showOptions() {
  const { players, usualSeat = "", ratedGames = "", ratedClock = "" } = variantFacts();
  for (const part of form.querySelectorAll("[data-seats]"))
    greyOut(part, part.getAttribute("data-seats") !== players);
  choose("seat", pressed.seat ?? usualSeat, usualSeat);
  const onlyLength = valueFor("rated") ? ratedGames : players === "2" ? null : "1";
  for (const input of form.querySelectorAll("[name=games]"))
    greyOut(input, Boolean(onlyLength) && input.getAttribute("value") !== onlyLength);
  choose("games", onlyLength ?? pressed.games ?? "1");
  for (const none of form.querySelectorAll('[name=clock][value=""]')) greyOut(none, needsClock());
  choose("clock", pressed.clock ?? "", ratedClock);
  if (mode === "friend") {
    setText(byId("start"), opponent() ? gettext("Send the challenge") : gettext("Get the link"));
  }

  const clock = valueFor("clock");
  const length = valueFor("games") === "1" ? "single" : "match";
  const minutes = needsClock() ? "rated-minutes" : "minutes";
  const stay = length === "match" ? "stay-in-match" : "stay";
  const notes = [
    valueFor("variant"),
    ...(clock.endsWith("d") ? ["days"] : [stay, clock ? minutes : "no-clock"]),
    players !== "2" ? "no-match" : valueFor("rated") ? "rated" : length,
  ];
  for (const note of form.querySelectorAll("[data-note]")) {
    note.classList.toggle("shown", notes.includes(note.getAttribute("data-note") ?? ""));
  }
  key = Math.random().toString(36).slice(2);
}

/** @param {string} choice such as "300+3" or "7d" */
function clockFor(choice) {
  if (choice.endsWith("d")) return { days: Number.parseInt(choice, 10) };
  const [seconds, increment] = choice.split("+").map(Number);
  return choice ? { seconds, increment } : null;
}

function request() {
  const seat = valueFor("seat");
  return {
    mode,
    key,
    variant: valueFor("variant"),
    level: valueFor("level") || "medium",
    seat: seat ? Number(seat) : null,
    clock: clockFor(valueFor("clock")),
    games: Number(valueFor("games") || 1),
    opponent: opponent() || null,
    rated: Boolean(valueFor("rated")),
    ai_seats: valueFor("third") === "ai" ? [2] : [],
  };
}

// Not `change`, which a press on the option that is checked already does not fire.
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "radio") return;
  pressed[target.name] = target.value;
  showOptions();
});

form.addEventListener("input", ({ target }) => {
  if (target instanceof HTMLInputElement && ["opponent", "rated"].includes(target.name)) {
    setText(byId("problem"), "");
    showOptions();
  }
});

/** The bots that can play now. The field works without them. */
async function suggestBots() {
  /** @type {Schema["Bots"]} */
  const { bots } = await get("/api/bots").catch(() => ({ bots: [] }));
  const ready = bots.filter(({ online }) => online);
  byId("bots").replaceChildren(...ready.map(({ name }) => make("option", { value: name })));
}

form.querySelector("[name=opponent]")?.addEventListener("focus", suggestBots, { once: true });

/** Coming Back, or reloading, restores the choices without any press. */
function begin() {
  const { usualSeat, ratedGames, ratedClock } = variantFacts();
  /** What may be the form's own choices. @type {Record<string, string | undefined>} */
  const suggested = valueFor("rated")
    ? { games: ratedGames, clock: ratedClock }
    : { seat: usualSeat };
  for (const { checked, defaultChecked, name, value } of form.querySelectorAll("input")) {
    if (checked && !defaultChecked && value !== suggested[name]) pressed[name] = value;
  }
  showOptions();
}

onSubmit(form, async () => {
  try {
    await introduce(valueFor("name"));
    location.assign(`/g/${(await post("/api/games", request())).id}`);
  } catch (error) {
    setText(byId("problem"), explain(error));
  }
});

begin();
addEventListener("pageshow", begin);
byId("start").removeAttribute("disabled");
