export type { Control, EventState, Game, LiveEvent, Member, Rules } from "../events/types";

/** A pairing of any round. One that is still to come has no `id`, and may lack its members. */
export type Pairing = Omit<Partial<Schema["PairingState"]>, "members"> & {
  /** From 0. */
  round: number;
  slot: number;
  members: (number | null)[];
};

export type Schedule = ReturnType<typeof import("./schedule.js").readSchedule>;
