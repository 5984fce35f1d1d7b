/** The members on the host's screen: who is here, who needs help, and what to do about one. */

import { byId, fill, make, setText } from "../../ui/dom.js";
import { makeButton, nameElement } from "../../ui/elements.js";
import { onSubmit } from "../forms.js";
import { isOverDays, isUnderWay } from "./event.js";
import { keyedList } from "./keyed-list.js";

/** @import {Control, EventState, LiveEvent, Member} from "./types" */
/** @typedef {{id: number, name: string, note: string, tone: string}} Chip */

const SIZES = [
  { name: "few", most: 14 },
  { name: "some", most: 40 },
];

/** @param {Member} member @param {EventState} state */
const hasFinished = ({ finished }, { activity, task }) =>
  finished.includes(task ? `task:${task}` : (activity ?? ""));

/** Most pressing first. @param {Member} member @param {EventState} state */
function noteOn(member, state) {
  const { activity, status } = state;
  if (hasFinished(member, state)) {
    return { note: gettext("finished"), tone: "good", order: 3 };
  }
  if (member.withdrawn) return { note: gettext("withdrawn"), tone: "bad withdrawn", order: 0 };
  if (!member.present && !isOverDays(state))
    return { note: gettext("away"), tone: "bad", order: 0 };
  if (member.paused && state.format) return { note: gettext("not ready"), tone: "bad", order: 1 };
  if (activity || status === "open") return { note: "", tone: "", order: 2 };
  if (member.ready) return { note: gettext("waiting"), tone: "", order: 1 };
  return { note: gettext("between games"), tone: "", order: 2 };
}

/** Whether the host's screen names them, outside the boards. @param {Member} member @param {EventState} state */
function isListed({ game, present, paused, out, withdrawn }, state) {
  const { status, activity, format } = state;
  if (status === "ended") return false;
  if (format && status !== "open") {
    return !out && !withdrawn && (paused || !(present || isOverDays(state)));
  }
  return Boolean(activity) || !game;
}

/** @param {EventState} state */
function titleFor(state) {
  const { members = [], count = 0, status, activity } = state;
  if (activity) {
    const done = members.filter((member) => hasFinished(member, state)).length;
    return fill(gettext("Finished: %(done)s of %(count)s"), { done, count });
  }
  if (!count) return gettext("Names appear here as people join.");
  if (status !== "open" && state.format) {
    return members.some((member) => isListed(member, state)) ? gettext("Not ready") : "";
  }
  if (status !== "open") {
    const isAllPlaying = members.every(({ game }) => game);
    return isAllPlaying ? gettext("Everyone is playing") : gettext("Not in a game");
  }
  return fill(ngettext("%(count)s has joined", "%(count)s have joined", count), { count });
}

/** @param {LiveEvent} event @param {Control} control */
export function mountPeople(event, control) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("member-dialog"));
  const nameField = /** @type {HTMLInputElement} */ (byId("member-name"));
  let chosen = 0;
  let lastGame = "";

  /** @param {number} id */
  function choose(id) {
    const { members = [], removed = [], former = [], format } = event.state ?? {};
    const record = [...members, ...former].find((each) => each.id === id);
    lastGame = record?.last_game ?? "";
    const isRemoved = removed.some((each) => each.id === id);
    chosen = id;
    nameField.value = [...members, ...removed].find((each) => each.id === id)?.name ?? "";
    byId("member-title").replaceChildren(nameElement(nameField.value));
    setText(byId("member-problem"), "");
    byId("remove").hidden = isRemoved;
    byId("remove-and-void").hidden =
      Boolean(format) || !record || record.wins + record.draws + record.losses === 0;
    byId("withdraw").hidden =
      !format || !isUnderWay(event.state) || isRemoved || Boolean(record?.withdrawn);
    byId("last-game").hidden = !lastGame;
    byId("readmit").hidden = !isRemoved && !record?.withdrawn;
    dialog.showModal();
  }

  /** @param {string} order */
  async function act(order, more = {}) {
    const details = { member: chosen, name: nameField.value, ...more };
    if (await control(order, details, byId("member-problem"))) dialog.close();
  }
  onSubmit(byId("rename"), () => act("rename"));
  for (const order of ["remove", "readmit", "withdraw"])
    byId(order).addEventListener("click", () => act(order));
  byId("remove-and-void").addEventListener("click", () => act("remove", { void: true }));
  byId("last-game").addEventListener("click", () => act("spotlight", { game: lastGame }));

  /** @param {string} id */
  const chipList = (id) =>
    keyedList(
      byId(id),
      (/** @type {Chip} */ chip) =>
        make(
          "li",
          {},
          makeButton({}, () => choose(chip.id), nameElement(""), make("span")),
        ),
      (item, { name, note, tone }) => {
        const [nameText, noteText] = item.children[0].children;
        setText(nameText, name);
        setText(noteText, note);
        item.className = tone;
      },
    );
  const [showChips, showEveryone] = ["chips", "everyone"].map(chipList);

  event.watch((state) => {
    const { members = [], removed = [], status, activity } = state;
    const everyone = [...members].sort((a, b) => a.id - b.id);
    const chips = everyone
      .filter((member) => isListed(member, state))
      .map((member) => ({ id: member.id, name: event.nameOf(member), ...noteOn(member, state) }));
    // At the door nothing moves, so that each pupil can find their name.
    if (status !== "open" || activity) chips.sort((a, b) => a.order - b.order);
    byId("people").hidden = status === "ended";
    byId("people").classList.toggle("one-row", status !== "open" && !activity);
    byId("people").dataset.size = SIZES.find(({ most }) => members.length <= most)?.name ?? "many";
    setText(byId("people-title"), titleFor(state));
    byId("people-title").hidden = !titleFor(state);
    showChips(chips);
    showEveryone([
      ...everyone.map(({ id, name, withdrawn }) => ({
        id,
        name,
        note: withdrawn ? gettext("withdrawn") : "",
        tone: "",
      })),
      ...removed.map((member) => ({ ...member, note: gettext("removed"), tone: "bad" })),
    ]);
  });
}
