/** A tournament's state as one list of rounds, begun or not, and the questions asked of it. */

/** @import {EventState, Member, Pairing} from "./types" */

/** So many rounds hold 16 players, whose names can still be read across a room. */
const ROUNDS_ON_A_SHEET = 4;
/** From the quarter-finals on. */
const FINAL_ROUNDS = 3;

/** @param {Pick<Pairing, "round" | "slot">} pairing */
export const keyOf = ({ round, slot }) => `${round}.${slot}`;

/** @param {Pairing} pairing */
export const isBye = ({ members }) => members.length < 2;

/** @param {Pairing} pairing */
export const isLive = ({ id, over }) => id !== undefined && !over;

/** @param {EventState} state @param {(member: Member) => string} nameOf */
export function readSchedule(state, nameOf) {
  const { rounds: begun = [], upcoming = [], members = [], former = [] } = state;
  /** @type {Pairing[][]} */
  const rounds = [...begun, ...upcoming].map((pairings, round) =>
    pairings.map((pairing) => ({ ...pairing, round })),
  );
  const isKnockOut = state.format === "knock-out";
  const count = state.round_count ?? rounds.length;
  // One that was cut short has no rounds to come, but its bracket keeps its shape.
  for (let round = rounds.length; isKnockOut && round < count; round++) {
    const slots = { length: 2 ** (count - 1 - round) };
    rounds.push(Array.from(slots, (_, slot) => ({ round, slot, members: [null, null] })));
  }
  const people = new Map([...members, ...former].map((member) => [member.id, member]));
  const byKey = new Map(rounds.flat().map((pairing) => [keyOf(pairing), pairing]));
  return {
    state,
    rounds,
    people,
    byKey,
    isKnockOut,
    count,
    /** The latest round to have begun, or -1. */
    current: begun.length - 1,
    own: state.you?.member ?? null,
    /** @param {number | null | undefined} id */
    name(id) {
      const member = people.get(id ?? 0);
      return member ? nameOf(member) : "";
    },
  };
}

/**
 * Cuts a bracket into sheets of at most 16 players. The last holds the final.
 * @param {number} count of rounds @returns {{round: number, slots: number[]}[][]} each one's columns
 */
export function bracketSheets(count) {
  const sheet = (first = 0, rounds = count, tallest = 2 ** (rounds - 1), number = 0) =>
    Array.from({ length: rounds }, (_, column) => {
      const length = tallest >> column;
      const slots = Array.from({ length }, (_, row) => number * length + row);
      return { round: first + column, slots };
    });
  if (count <= ROUNDS_ON_A_SHEET) return [sheet()];
  const early = count - FINAL_ROUNDS;
  const sections = Array.from({ length: 2 ** (count - ROUNDS_ON_A_SHEET) }, (_, number) =>
    sheet(0, early, 2 ** (ROUNDS_ON_A_SHEET - 1), number),
  );
  return [...sections, sheet(early, FINAL_ROUNDS)];
}
