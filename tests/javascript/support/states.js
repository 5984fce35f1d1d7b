/** States as the server sends them, and tables that show them. */

import { Table } from "../../../frontend/static/js/pages/game/table.js";

const CLASSIC = { id: "classic", dots: 6, shape: "triangle", colours: 2, linesPerTurn: 1 };
const LARGE = { ...CLASSIC, isLarge: true, dots: 17, colours: 3 };
export const RULES = {
  classic: CLASSIC,
  "two-lines": { ...CLASSIC, id: "two-lines", linesPerTurn: 2 },
  "three-players": { ...LARGE, id: "three-players" },
  "shared-colours": { ...LARGE, id: "shared-colours", sharesColours: true },
  big: { ...LARGE, id: "big", dots: 18, colours: 2, shape: "four" },
};

const TERMS = {
  friend: ["presence", "takebacks", "claims", "call_off", "phrases", "rematch"],
  streak: ["streak"],
  practice: ["undo", "hints", "rematch"],
  local: ["one_device", "undo", "rematch"],
};

export const seat = (name, more = {}) => ({
  name,
  kind: name === "AI" ? "ai" : "human",
  clock_ms: null,
  account: false,
  bot: false,
  ...more,
});

/** A game that the first player loses. */
export const CLOSING = "AB DE BC EF AC";

/** The line that a name such as "AB" stands for. */
export const line = (name) => [...name].map((letter) => letter.charCodeAt(0) - 65);

/** What lines such as "AB DE" lead to, in a game with a colour for each seat and triangles. */
export function position(lines, variant = "classic") {
  const { linesPerTurn, colours, dots } = RULES[variant];
  const seatAt = (ply) => Math.floor(ply / linesPerTurn) % colours;
  const moves = (lines.match(/\w\w/g) ?? []).map((name, ply) => [...line(name), seatAt(ply)]);
  const colourOf = (a, b) => moves.find(([c, d]) => `${[c, d]}` === `${[a, b].sort()}`)?.[2];
  const all = [...Array(dots).keys()];
  const apex = (a, b, colour) =>
    all.find((dot) => colourOf(a, dot) === colour && colourOf(b, dot) === colour);
  const free = all
    .flatMap((b) => all.slice(0, b).map((a) => [a, b]))
    .filter(([a, b]) => colourOf(a, b) === undefined);
  const poison = all
    .slice(0, colours)
    .map((colour) => free.filter(([a, b]) => apex(a, b, colour) !== undefined));
  const last = moves.at(-1);
  const third = last && apex(...last);
  if (third === undefined)
    return { moves, poison, turn: seatAt(moves.length), status: "playing", result: null };
  const result = { loser: last[2], reason: "closed", dots: [last[0], last[1], third].sort() };
  return { moves, poison, turn: null, status: "finished", result };
}

/** Ada's state of a friend game with Bo, unless `changes` say otherwise. */
export function state({
  lines = "",
  mode = "friend",
  variant = "classic",
  terms,
  ...changes
} = {}) {
  const placed = position(lines, variant);
  const other = { friend: "Bo", local: "Ada" }[mode] ?? "AI";
  return {
    ...{ type: "state", id: "one", revision: placed.moves.length, mode, variant, level: null },
    terms: { ...Object.fromEntries(TERMS[mode].map((term) => [term, true])), ...terms },
    seats: [seat("Ada"), seat(other)],
    your_seats: mode === "local" ? [0, 1] : [0],
    ...{ host: 0, start_ply: 0, clock: null, first_move_ms: null, paused: false, waited_ms: 0 },
    held_for: null,
    ...{ aborted: null, ended_by: null, streak: mode === "streak" ? 0 : null, care: null },
    ...{
      score: [0, 0],
      draws: 0,
      match: null,
      rated: false,
      challenge: null,
      challenges_you: false,
    },
    ...{ rematch: [], takeback: [], declined: [], unseen: [], event: null, next: null },
    latest: changes.next ?? changes.id ?? "one",
    ...placed,
    ...changes,
  };
}

/** The changes to a state that end it without a triangle. */
export const lostBy = (loser, reason) => ({
  status: "finished",
  turn: null,
  result: { loser, reason, dots: [] },
});

export const calledOff = (aborted, ended_by) => ({
  status: "aborted",
  turn: null,
  aborted,
  ended_by,
});

export function tableWith(changes = {}, page = {}) {
  const shown = state(changes);
  return new Table({ state: shown, rules: RULES[shown.variant], ...page });
}
