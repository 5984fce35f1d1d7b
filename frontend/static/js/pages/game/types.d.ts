/** A game's state, as docs/protocol.md describes it. */
export interface State {
  type: "state";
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

/** For each tool by name, whether it can be used now. One that is undefined is not on offer. */
export type Tools = Record<string, boolean | undefined>;

/** What one kind of game adds to the page. A page is given all its parts when it is built. */
export interface Part {
  /** Draws, with `table.watch`, and listens. */
  mount?(table: Table, session: Session): void;
  /** A sentence for the status in place of the instructions, or "". The first part's wins. */
  advice?(table: Table): string;
  /** Its buttons under the board while the game is on. */
  tools?(table: Table): Tools;
  /** What each of those does. */
  actions?(table: Table, session: Session): Record<string, () => unknown>;
}

export type Sent = { type: string } & Record<string, unknown>;
export type Pong = { type: "pong"; revision: number; clock_ms?: (number | null)[] };
export type Received =
  | State
  | Pong
  | ({ type: "presence" } & Presence)
  | { type: "pick"; seat: number; dot: number | null }
  | { type: "say"; seat: number; phrase: string }
  | { type: "error"; code: string; message: string; about: string | null };

/** Where games are played. A promise that fails does so with a `Refusal`. */
export interface Transport {
  create(options: object): Promise<State>;
  read(id: string): Promise<State>;
  unfinished(): Promise<State[]>;
  hint(id: string): Promise<{ ply: number; line: Line; colour: number; wins: boolean | null }>;
  /** No listener is called before this returns. */
  connect(game: State, listeners: ConnectionListeners): Connection;
}

export interface Connection {
  /** A message may be lost. Its answer is a state or an error. */
  send(message: Sent): void;
  /** Starts afresh, as whoever is using the browser now. */
  reopen(): void;
  close(): void;
}

export interface ConnectionListeners {
  onMessage(message: Received): void;
  /** The connection is new, so anything sent before may have been lost. */
  onOpen(): void;
  /** The game may have changed or gone without a message. */
  onStale(): void;
  onOffline(isOffline: boolean): void;
  /** Whether a dead line should be noticed within seconds. */
  isUrgent(): boolean;
}

export type Table = import("./table.js").Table;
export type Session = ReturnType<typeof import("./session.js").createSession>;
