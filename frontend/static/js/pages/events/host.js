/** The host's screen: the code, the controls, the wall and the closing figures. */

import { copyOnClick } from "../../ui/copy.js";
import { byId, pageData, setText } from "../../ui/dom.js";
import { mountDesk } from "../tournament/desk.js";
import { showClosing } from "./closing.js";
import { followEvent, isUnderWay } from "./event.js";
import { mountFinal } from "./final.js";
import { leadToOwnGame } from "./own-game.js";
import { mountPeople } from "./people.js";
import { mountRequests } from "./requests.js";
import { mountSpotlight } from "./spotlight.js";
import { mountCountdown, mountStandings } from "./standings.js";
import { mountTasks } from "./tasks.js";
import { mountWall } from "./wall.js";

/** @import {EventState} from "./types" */

const { state: first, rules } = pageData("page");
const event = followEvent(first.code, first);
const switches = [...byId("options-dialog").querySelectorAll("input")];
let isDoorShown = false;

/** Says whether it was done. @param {string} order @param {object} [details] */
async function control(order, details = {}, problem = byId("problem")) {
  try {
    await event.send("control", { do: order, ...details });
    setText(problem, "");
    return true;
  } catch (error) {
    event.showProblem(problem, error);
    if (event.state) showControls(event.state);
    return false;
  }
}

/** @param {EventState} state */
function showControls(state) {
  const { status, activity, contest } = state;
  const focused = document.activeElement;
  document.body.dataset.status = status;
  byId("start").hidden = status !== "open";
  byId("pause").hidden = !isUnderWay(state) || Boolean(activity);
  setText(byId("pause"), status === "paused" ? gettext("Resume") : gettext("Pause"));
  byId("bring-back").hidden = !activity;
  for (const each of document.querySelectorAll("[data-while-on]")) {
    each.toggleAttribute("hidden", status === "ended");
  }
  const isAtDoor = status === "open" && !activity;
  byId("door").hidden = status === "ended" || !(isAtDoor || isDoorShown);
  byId("show-door").hidden = status === "ended" || isAtDoor;
  byId("show-door").setAttribute("aria-pressed", `${isDoorShown}`);
  byId("locked").hidden = !state.locked;
  const hasNoTable = status === "open" || Boolean(activity || state.hides_standings);
  document.getElementById("side")?.toggleAttribute("hidden", hasNoTable);
  const pauseWords = contest ? gettext("Paused") : gettext("Paused. Eyes to the front!");
  const paused = status === "paused" && !activity ? pauseWords : "";
  setText(byId("paused"), event.isOffline ? gettext("Offline. Reconnecting…") : paused);
  for (const input of switches) input.checked = Boolean(Reflect.get(state, input.name));
  if (focused?.hasAttribute("hidden")) {
    const successors = ["pause", "bring-back", "start", "proof", "to-results"];
    const buttons = successors.map((id) => document.getElementById(id));
    buttons.find((each) => each && !each.hidden)?.focus();
  }
}

/** @param {Element} element @param {() => unknown} act */
const onClick = (element, act) => element.addEventListener("click", act);

onClick(byId("start"), () => control("start"));
onClick(byId("pause"), () => control(event.state?.status === "paused" ? "resume" : "pause"));
onClick(byId("end"), () => control("end"));
onClick(byId("bring-back"), () => control("send"));
onClick(byId("show-door"), () => {
  isDoorShown = !isDoorShown;
  if (event.state) showControls(event.state);
});
for (const button of document.querySelectorAll("[data-dialog]")) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(button.getAttribute("data-dialog") ?? ""));
  onClick(button, () => dialog.showModal());
  // The private link must not be showing the next time that this opens on the projector.
  dialog.addEventListener("close", () => {
    for (const details of dialog.querySelectorAll("details")) details.open = false;
  });
}
for (const input of switches) {
  input.addEventListener("change", () => control("set", { [input.name]: input.checked }));
}
copyOnClick(byId("copy-link"), () => byId("copy-link").dataset.link ?? "");

if (!first.format) event.watch(showClosing);
event.watch(showControls);
mountPeople(event, control);
mountRequests(event, control);
if (first.format) mountDesk(event, rules, control);
else mountStandings(event, event.nameOf, 2);
mountWall(event, rules, (game) => control("spotlight", { game }));
mountSpotlight(event, rules, control);
leadToOwnGame(event, rules);
if (document.getElementById("lesson")) mountTasks(event, control);
if (document.getElementById("to-final")) mountFinal(event, control);
if (document.getElementById("countdown")) mountCountdown(event);
