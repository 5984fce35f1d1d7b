/** The members on the host's screen: who is here, who needs help, and what to do about one. */

import { byId, fill, make, onSubmit, setText } from "../../ui/dom.js";
import { verbatim } from "../../ui/sentences.js";
import { nameElement } from "./standings.js";

/** @import {Control, EventState, LiveEvent, Member, Named} from "./types" */
/** @typedef {{id: number, name: string, note: string, tone: string}} Chip */

/** Most pressing first. @param {Member} member @param {EventState} state */
function noteOn(member, { activity, status }) {
  if (activity && member.finished.includes(activity)) {
    return { note: gettext("finished"), tone: "good", order: 3 };
  }
  if (!member.present) return { note: gettext("away"), tone: "bad", order: 0 };
  if (activity || status === "open") return { note: "", tone: "", order: 2 };
  if (member.ready) return { note: gettext("waiting"), tone: "", order: 1 };
  return { note: gettext("between games"), tone: "", order: 2 };
}

/** @param {EventState} state */
function titleFor({ members = [], count = 0, status, activity }) {
  if (activity) {
    const done = members.filter(({ finished }) => finished.includes(activity)).length;
    return fill(gettext("Finished: %(done)s of %(count)s"), { done, count });
  }
  if (!count) return gettext("Names appear here as people join.");
  if (status !== "open") {
    const isAllPlaying = members.every(({ game }) => game);
    return isAllPlaying ? gettext("Everyone is playing") : gettext("Not in a game");
  }
  return fill(ngettext("%(count)s has joined", "%(count)s have joined", count), { count });
}

/** Keeps each row's element from one call to the next, so that focus and taps stay with it.
 * @template {{id: number}} Row
 * @param {HTMLElement} list @param {(row: Row) => HTMLElement} create
 * @param {(item: HTMLElement, row: Row) => void} update
 */
function keyedList(list, create, update) {
  /** @type {Map<number, HTMLElement>} */
  let items = new Map();
  return (/** @type {Row[]} */ rows) => {
    const kept = new Map(rows.map((row) => [row.id, items.get(row.id) ?? create(row)]));
    for (const [id, item] of items) if (!kept.has(id)) item.remove();
    items = kept;
    [...kept.values()].forEach((item, index) => {
      update(item, rows[index]);
      if (list.children[index] !== item) list.insertBefore(item, list.children[index] ?? null);
    });
  };
}

/** @param {LiveEvent} event @param {Control} control */
export function mountPeople(event, control) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("member-dialog"));
  const nameField = /** @type {HTMLInputElement} */ (byId("member-name"));
  let chosen = 0;

  /** @param {number} id */
  function choose(id) {
    const { members = [], removed = [] } = event.state ?? {};
    const isRemoved = removed.some((each) => each.id === id);
    chosen = id;
    nameField.value = [...members, ...removed].find((each) => each.id === id)?.name ?? "";
    byId("member-title").replaceChildren(nameElement(nameField.value));
    setText(byId("member-problem"), "");
    byId("remove").hidden = isRemoved;
    byId("readmit").hidden = !isRemoved;
    dialog.showModal();
  }

  /** @param {string} order */
  async function act(order) {
    const details = { member: chosen, name: nameField.value };
    if (await control(order, details, byId("member-problem"))) dialog.close();
  }
  onSubmit(byId("rename"), () => act("rename"));
  for (const order of ["remove", "readmit"])
    byId(order).addEventListener("click", () => act(order));

  /** @param {string} id */
  const chipList = (id) =>
    keyedList(
      byId(id),
      (/** @type {Chip} */ chip) => {
        const button = make("button", { type: "button" }, nameElement(""), make("span"));
        button.addEventListener("click", () => choose(chip.id));
        return make("li", {}, button);
      },
      (item, { name, note, tone }) => {
        const [nameText, noteText] = item.children[0].children;
        setText(nameText, name);
        setText(noteText, note);
        item.className = tone;
      },
    );
  const [showChips, showEveryone] = ["chips", "everyone"].map(chipList);

  const showRequests = keyedList(
    byId("requests"),
    (/** @type {Named} */ { id }) => {
      const buttons = [
        ["approve", "button primary", gettext("Let them in")],
        ["deny", "button", gettext("Refuse")],
      ].map(([order, classes, label]) => {
        const button = make("button", { class: classes, type: "button" }, label);
        button.addEventListener("click", () => control(order, { member: id }));
        return button;
      });
      return make("li", { class: "card row" }, make("p", { class: "grow" }), ...buttons);
    },
    (item, member) => {
      // Even with names hidden, since the host must know whom she lets in.
      const text = gettext("Another device asks to play as %(name)s.");
      setText(item.children[0], fill(text, { name: verbatim(member.name) }));
    },
  );

  event.watch((state) => {
    const { members = [], removed = [], requests = [], status, activity } = state;
    const everyone = [...members].sort((a, b) => a.id - b.id);
    const chips = everyone
      .filter(({ game }) => status !== "ended" && (activity || !game))
      .map((member) => ({ id: member.id, name: event.nameOf(member), ...noteOn(member, state) }));
    // At the door nothing moves, so that each pupil can find their name.
    if (status !== "open" || activity) chips.sort((a, b) => a.order - b.order);
    byId("people").hidden = status === "ended";
    byId("people").classList.toggle("one-row", status !== "open" && !activity);
    setText(byId("people-title"), titleFor(state));
    showChips(chips);
    showEveryone([
      ...everyone.map(({ id, name }) => ({ id, name, note: "", tone: "" })),
      ...removed.map((member) => ({ ...member, note: gettext("removed"), tone: "bad" })),
    ]);
    showRequests(requests);
  });
}
