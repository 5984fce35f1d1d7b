/** The host's choice of seeds, before the start. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { makeButton, nameElement } from "../../ui/elements.js";
import { verbatim } from "../../ui/sentences.js";
import { keyedList } from "../events/keyed-list.js";
import { onSubmit } from "../forms.js";

/** @import {Control, LiveEvent, Member} from "./types" */

/** @param {LiveEvent} event @param {Control} control */
export function mountSeeding(event, control) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("seeds-dialog"));
  const form = /** @type {HTMLFormElement} */ (byId("seeds"));
  const method = /** @type {RadioNodeList} */ (form.elements.namedItem("seeding"));
  /** Members' ids, as she has arranged them so far. @type {number[]} */
  let order = [];

  /** @param {number} id @param {number} to from 0 */
  function move(id, to) {
    const focused = /** @type {HTMLElement | null} */ (document.activeElement);
    order = order.filter((each) => each !== id);
    order.splice(Math.max(0, to), 0, id);
    show();
    focused?.focus();
  }

  /** @param {Member} member */
  function createRow({ id }) {
    const place = make("select");
    place.addEventListener("change", () => move(id, place.selectedIndex));
    const up = makeButton({ class: "button square" }, () => move(id, order.indexOf(id) - 1), "↑");
    const down = makeButton({ class: "button square" }, () => move(id, order.indexOf(id) + 1), "↓");
    return make("li", { class: "row" }, place, nameElement(""), up, down);
  }

  const showRows = keyedList(byId("seed-order"), createRow, (item, member) => {
    const [select, nameText, up, down] = item.children;
    const place = /** @type {HTMLSelectElement} */ (select);
    if (place.length !== order.length) {
      place.replaceChildren(...order.map((_, index) => new Option(`${index + 1}`)));
    }
    place.selectedIndex = order.indexOf(member.id);
    setText(nameText, event.nameOf(member));
    const name = verbatim(event.nameOf(member));
    place.setAttribute("aria-label", fill(gettext("The seed of %(name)s"), { name }));
    up.setAttribute("aria-label", fill(gettext("Move %(name)s up"), { name }));
    down.setAttribute("aria-label", fill(gettext("Move %(name)s down"), { name }));
  });

  function show() {
    const members = new Map(event.state?.members?.map((member) => [member.id, member]));
    const seedOf = (/** @type {number} */ id) => members.get(id)?.seed ?? Number.MAX_SAFE_INTEGER;
    const stored = [...members.keys()].sort((a, b) => seedOf(a) - seedOf(b) || a - b);
    order = [...new Set([...order, ...stored])].filter((id) => members.has(id));
    byId("seed-order").hidden = method.value !== "host";
    if (method.value === "host") showRows(order.flatMap((id) => members.get(id) ?? []));
  }

  byId("open-seeds").addEventListener("click", () => {
    order = [];
    method.value = event.state?.seeding ?? "rating";
    setText(byId("seeds-problem"), "");
    show();
  });
  byId("seeding").addEventListener("change", show);
  onSubmit(form, async () => {
    const details = method.value === "host" ? { order } : { seeding: method.value };
    if (await control("seed", details, byId("seeds-problem"))) dialog.close();
  });
  event.watch(({ status }) => {
    byId("open-seeds").hidden = status !== "open";
    if (status !== "open") dialog.close();
    if (dialog.open) show();
  });
}
