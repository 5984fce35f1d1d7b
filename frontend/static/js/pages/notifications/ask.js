/** The ways to switch notifications on: a button where they would help, and the menu's switch. */

import { announce, byId, make, setText } from "../../ui/dom.js";
import { openDialog } from "../../ui/elements.js";
import { ignoreTaps } from "../../ui/second-tap.js";
import {
  CHANGED,
  canOffer,
  isOn,
  isPushed,
  mayAsk,
  needsHomeScreen,
  renewSubscription,
  switchOff,
  switchOn,
} from "./subscription.js";

/** @param {string} title @param {...Node} content */
function showHelp(title, ...content) {
  const form = make(
    "form",
    { method: "dialog", class: "stack" },
    make("h2", { id: "notify-help" }, title),
    ...content,
    make("button", { class: "button primary" }, gettext("Got it")),
  );
  openDialog({ "aria-labelledby": "notify-help" }, form);
}

function explainHomeScreen() {
  const steps = [
    gettext("Press your browser’s Share button."),
    gettext("Choose “Add to Home Screen”."),
    gettext("Open the site from there, and switch notifications on in its menu."),
  ];
  const needs = gettext(
    "It needs iOS 16.4 or later. You may have to log in there to see your games, so make an account first if you have none.",
  );
  showHelp(
    gettext("Add this site to your home screen"),
    make("p", {}, gettext("An iPhone or an iPad shows notifications only from there.")),
    make("ol", { class: "numbered" }, ...steps.map((step) => make("li", {}, step))),
    make("p", { class: "muted small" }, needs),
  );
}

const describeOn = () => gettext("You will get a notification when a game waits for you.");

/**
 * Brings `notify_ask.html` to life.
 * @param {HTMLElement} ask @param {() => boolean} wouldHelp
 * @returns {() => boolean} looks again, and says whether it is shown
 */
export function mountAsk(ask, wouldHelp) {
  const [yes, no] = ask.querySelectorAll("button");
  function show() {
    const isShown = wouldHelp() && (mayAsk() || yes.hasAttribute("aria-disabled"));
    if (isShown && ask.hidden) ignoreTaps(ask);
    ask.hidden = !isShown;
    return isShown;
  }
  yes.addEventListener("click", async () => {
    if (needsHomeScreen()) return explainHomeScreen();
    if (yes.hasAttribute("aria-disabled")) return;
    yes.setAttribute("aria-disabled", "true");
    const remark = await switchOn();
    yes.removeAttribute("aria-disabled");
    document.dispatchEvent(new Event(CHANGED));
    if (remark) showHelp(gettext("Notifications"), make("p", {}, remark));
    else announce(describeOn());
  });
  no.addEventListener("click", switchOff);
  document.addEventListener(CHANGED, show);
  renewSubscription();
  return show;
}

export function mountSwitch() {
  if (!canOffer()) return;
  const box = byId("notifications");
  const input = /** @type {HTMLInputElement} */ (box.querySelector("input"));
  const remark = /** @type {HTMLElement} */ (box.querySelector("p"));
  const show = () => {
    input.checked = isOn();
  };
  input.addEventListener("change", async () => {
    setText(remark, "");
    if (needsHomeScreen()) explainHomeScreen();
    else if (!input.checked) await switchOff();
    else setText(remark, (await switchOn()) || (isPushed() ? describeOn() : ""));
    show();
  });
  document.addEventListener(CHANGED, show);
  box.hidden = false;
  show();
  renewSubscription();
}
