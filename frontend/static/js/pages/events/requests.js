/** Requests for a place, which the host sees whatever else is open on her screen. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { makeButton } from "../../ui/elements.js";
import { verbatim } from "../../ui/sentences.js";
import { keyedList } from "./keyed-list.js";

/** @import {Control, LiveEvent, PlaceRequest} from "./types" */

/** A modal dialog covers the page and disables it, so the list moves into the top one.
 * @param {HTMLElement} list
 */
function keepOnTop(list) {
  const home = list.parentElement;
  const observer = new MutationObserver(() => {
    const top = [...document.querySelectorAll("dialog[open]")].at(-1) ?? home;
    if (list.parentElement !== top) top?.append(list);
  });
  for (const dialog of document.querySelectorAll("dialog")) {
    observer.observe(dialog, { attributeFilter: ["open"] });
  }
}

/** @param {LiveEvent} event @param {Control} control */
export function mountRequests(event, control) {
  // Set for a host who runs the lesson by its link, and is not a teacher of the class.
  const { cardRefusal } = byId("requests").dataset;
  const showRequests = keyedList(
    byId("requests"),
    (/** @type {PlaceRequest} */ { id, has_card }) => {
      const answer = (/** @type {string} */ order) => () => control(order, { member: id });
      const approve = makeButton(
        { class: "button primary" },
        answer("approve"),
        gettext("Let them in"),
      );
      const deny = makeButton({ class: "button" }, answer("deny"), gettext("Refuse"));
      const offer = has_card && cardRefusal ? make("p", { class: "muted" }, cardRefusal) : approve;
      return make("li", { class: "card row" }, make("p", { class: "grow" }), offer, deny);
    },
    (item, member) => {
      // Even with names hidden, since the host must know whom she lets in.
      const text = gettext("Another device asks to play as %(name)s.");
      setText(item.children[0], fill(text, { name: verbatim(member.name) }));
    },
  );
  keepOnTop(byId("requests"));
  event.watch(({ requests = [] }) => showRequests(requests));
}
