/** One pairing as a card of two names, which opens its games. */

import { byId, make } from "../../ui/dom.js";
import { nameElement } from "../../ui/elements.js";
import { classes } from "../../ui/redraw.js";
import { asPoints } from "../events/figures.js";
import { botBadge } from "../events/standings.js";
import { isLive, keyOf } from "./schedule.js";
import { marksOf, pairingLabel } from "./words.js";

/** @import {Pairing, Schedule} from "./types" */

export const cup = () => /** @type {HTMLTemplateElement} */ (byId("cup")).content.cloneNode(true);

/** For a screen reader alone. @param {string} text */
export const unseen = (text) => make("span", { class: "unseen" }, text);

/** @param {Pairing} pairing */
export const marksOn = (pairing) =>
  make("span", { class: "marks", "aria-hidden": "true" }, marksOf(pairing));

/** @param {Schedule} schedule @param {Pairing} pairing */
export const isOn = ({ state }, pairing) => isLive(pairing) && state.status !== "ended";

/** @param {Schedule} schedule @param {Pairing} pairing @param {number} side */
function pairingSide(schedule, pairing, side) {
  const { members, points, winner, over } = pairing;
  const member = schedule.people.get(members[side] ?? 0);
  const look = {
    side: true,
    won: member && winner === member.id,
    lost: over && winner && winner !== member?.id,
    own: member && member.id === schedule.own,
  };
  const score = points && (over || points.some(Boolean)) ? asPoints(points[side]) : "";
  return make(
    "span",
    { class: classes(look), "aria-hidden": "true" },
    make("span", { class: "seed" }, `${member?.seed ?? ""}`),
    make("span", { class: "who" }, nameElement(schedule.name(member?.id)), botBadge(member?.bot)),
    make("span", { class: "points" }, score),
  );
}

/** @param {Schedule} schedule @param {Pairing} pairing */
export function pairingCard(schedule, pairing) {
  const look = { pairing: true, live: isOn(schedule, pairing), later: pairing.id === undefined };
  const attributes = {
    type: "button",
    class: classes(look),
    "data-pairing": keyOf(pairing),
    "aria-haspopup": "dialog",
  };
  const sides = [0, 1].map((side) => pairingSide(schedule, pairing, side));
  const label = unseen(pairingLabel(schedule, pairing));
  return make("button", attributes, ...sides, marksOn(pairing), label);
}
