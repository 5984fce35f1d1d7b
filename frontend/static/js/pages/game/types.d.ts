/** A game's state, as docs/protocol.md describes it. */
export interface State {
  id: string;
  revision: number;
  mode: string;
  variant: string;
  level: "easy" | "medium" | "hard" | null;
  status: "waiting" | "playing" | "finished" | "aborted";
  terms: Record<Term, boolean>;
  seats: { name: string; kind: string; clock_ms: number | null; account: boolean; bot: boolean }[];
  your_seats: number[];
  host: number;
  turn: number | null;
  moves: Move[];
  start_ply: number;
  poison: Line[][];
  clock: { seconds: number; increment: number; running: boolean; days: number | null } | null;
  first_move_ms: number | null;
  paused: boolean;
  result: { loser: number; reason: string; dots: number[] } | null;
  aborted: string | null;
  ended_by: number | null;
  streak: number | null;
  care: number | null;
  score: number[];
  match: { games: number; number: number; over: boolean; winner: number | null } | null;
  rated: boolean;
  challenge: { to: string; bot: boolean } | null;
  challenges_you: boolean;
  rematch: number[];
  takeback: number[];
  declined: { kind: "rematch" | "takeback"; seat: number; by: number }[];
  event: string | null;
  next: string | null;
  latest: string;
}

type Term =
  | "streak"
  | "one_device"
  | "undo"
  | "hints"
  | "takebacks"
  | "claims"
  | "call_off"
  | "phrases"
  | "rematch"
  | "presence"
  | "first_move_forfeits";

export interface Rules {
  id: string;
  name: string;
  dots: number;
  colours: number;
  linesPerTurn: number;
  sharesColours: boolean;
}

export interface Presence {
  seats: { online: boolean; claim_in_ms: number | null }[];
  watching: number;
}

/** The answer of `GET /api/games/{id}/ratings`. */
export interface Ratings {
  status: "unfinished" | "waiting" | "rated" | "unrated";
  reason: string | null;
  seats: ({ rating: number; provisional: boolean; change: number | null } | null)[];
}

/** What the server puts in the page. */
export interface Page {
  state: State;
  rules: Rules;
  best?: number;
  name?: string;
  unsaved?: { id: string; streak: number } | null;
}

/** The tools on offer by name, each with whether it can be used now. */
export type Tools = Record<string, boolean>;

export type Table = import("./table.js").Table;
export type Session = ReturnType<typeof import("./session.js").createSession>;
