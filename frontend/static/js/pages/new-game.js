/** The form that sets up a friend, practice or pass-and-play game. */

import { get, post } from "../net/api.js";
import { byId, fill, make, pageData, setText } from "../ui/dom.js";
import { pickBoard } from "./explore/picker.js";
import { newKey, onSubmit } from "./forms.js";
import { introducer } from "./introduce.js";

const form = /** @type {HTMLFormElement} */ (byId("new-game"));
const picker = /** @type {Element} */ (form.querySelector(".board-picker"));
const { mode } = form.dataset;
const introduce = introducer(form.dataset.name ?? "");

/** What the player pressed, by name. It comes back once the variant allows it again.
 * @type {Record<string, string>}
 */
const pressed = {};
let key = "";

/** @param {string} name */
const valueFor = (name) => `${new FormData(form).get(name) ?? ""}`;

/** Even while it is hidden. @param {string} name */
const checked = (name) =>
  /** @type {HTMLInputElement | null} */ (form.querySelector(`[name=${name}]:checked`));

const opponent = () => valueFor("opponent").trim();

const chosenGame = () => /** @type {HTMLInputElement} */ (checked("variant"));

/** A person could stall a rated match for ever, and a house bot never does. */
function isAgainstPerson() {
  /** @type {string[]} */
  const houseBots = pageData("house-bots");
  return !houseBots.some((name) => name.toLowerCase() === opponent().toLowerCase());
}

/** Checks the first of `values` that is on offer. @param {string} name @param {string[]} values */
function choose(name, ...values) {
  const inputs = values.map((each) =>
    form.querySelector(`[name=${name}][value="${each}"]:enabled`),
  );
  const input = inputs.find(Boolean);
  if (input instanceof HTMLInputElement) input.checked = true;
}

/** The words that a `data-when` may list, and whether each holds. @returns {Record<string, unknown>} */
function readFacts() {
  const { players, ratedClock } = chosenGame().dataset;
  const rateable = players === "2" && ratedClock;
  const rated = rateable && checked("rated");
  const isMatch = rated
    ? "ratedMatch" in chosenGame().dataset
    : players === "2" && checked("games")?.value !== "1";
  return {
    [players === "2" ? "two" : "three"]: true,
    [rated ? "rated" : "casual"]: true,
    [isMatch ? "match" : "single"]: true,
    [valueFor("pace")]: true,
    [`${checked("days")?.value}-days`]: true,
    rateable,
    board: !chosenGame().value,
    ai: checked("third")?.value === "ai",
    "clock-optional": !(rated && isAgainstPerson()),
  };
}

/** Repeats the chosen game's name, rule and picture outside the list, which folds away. */
function showGame() {
  const isBoard = !chosenGame().value;
  const dots = Number(checked("board-dots")?.value);
  const choice = (isBoard ? checked("board-dots") : chosenGame())?.closest("label");
  const name = isBoard
    ? fill(ngettext("%(dots)s dot", "%(dots)s dots", dots), { dots })
    : choice?.querySelector("strong")?.textContent;
  const rule = isBoard ? picker.querySelector(".shown") : choice?.querySelector(".rule");
  setText(byId("game-name"), name ?? "");
  setText(byId("game-rule"), rule?.textContent ?? "");
  byId("picture").replaceChildren(choice?.querySelector("svg")?.cloneNode(true) ?? "");
}

/** Hides and disables what does not apply. It lies below the choice that hides it. */
function showOptions() {
  const facts = readFacts();
  for (const part of form.querySelectorAll("[data-when]")) {
    const isOff = !`${part.getAttribute("data-when")}`.split(" ").every((word) => facts[word]);
    part.toggleAttribute("hidden", isOff);
    if (part instanceof HTMLFieldSetElement) part.disabled = isOff;
    if (part instanceof HTMLLabelElement) part.control?.toggleAttribute("disabled", isOff);
  }
  const { usualSeat = "", ratedClock = "" } = chosenGame().dataset;
  choose("seat", pressed.seat ?? usualSeat, usualSeat);
  choose("clock", pressed.clock ?? "", ratedClock);
  if (mode === "friend") {
    setText(byId("start"), opponent() ? gettext("Send the challenge") : gettext("Get the link"));
  }
  showGame();
  key = newKey();
}

function chosenClock() {
  if (valueFor("days")) return { days: Number(valueFor("days")) };
  const [seconds, increment] = valueFor("clock").split("+").map(Number);
  return seconds ? { seconds, increment } : null;
}

function request() {
  const seat = valueFor("seat");
  return {
    mode,
    key,
    variant: valueFor("variant") || valueFor("board"),
    level: valueFor("level") || "medium",
    seat: seat ? Number(seat) : null,
    clock: chosenClock(),
    games: Number(valueFor("games")) || null,
    opponent: opponent() || null,
    rated: Boolean(valueFor("rated")),
    ai_seats: valueFor("third") === "ai" ? [2] : [],
  };
}

// Not `change`, which a press on the option that is checked already does not fire.
form.addEventListener("click", ({ target }) => {
  if (!(target instanceof HTMLInputElement) || target.type !== "radio") return;
  pressed[target.name] = target.value;
  // A page that grew shorter would scroll, and move this choice from under the finger.
  form.style.minHeight = `${form.offsetHeight}px`;
  showOptions();
});

form.addEventListener("toggle", () => form.style.removeProperty("min-height"), true);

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
  const { usualSeat, ratedClock } = chosenGame().dataset;
  /** What may be the form's own choices. @type {Record<string, string | undefined>} */
  const suggested = checked("rated") ? { clock: ratedClock } : { seat: usualSeat };
  for (const name of ["seat", "clock"]) {
    const input = checked(name);
    if (input && !input.defaultChecked && input.value !== suggested[name])
      pressed[name] = input.value;
  }
  showOptions();
}

onSubmit(form, async () => {
  await introduce(valueFor("name"));
  location.assign(`/g/${(await post("/api/games", request())).id}`);
});

begin();
pickBoard(picker, showOptions);
addEventListener("pageshow", begin);
