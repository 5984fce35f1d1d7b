export type State = Schema["State"];
export type Presence = Schema["PresenceState"];
export type Ratings = Schema["MatchRatings"];

export interface Rules {
  id: string;
  name: string;
  dots: number;
  colours: number;
  linesPerTurn: number;
  sharesColours: boolean;
  shape: string;
  goal: "avoid" | "make";
  isLarge: boolean;
  hasExactAnalysis: boolean;
  /** Only for a board that has no name of its own. */
  rule?: string;
  words?: BoardWords;
}

/** Where one is missing, the classic game's serves. */
export interface BoardWords {
  instruction?: string;
  closed?: string[];
  drawn: string;
  full: string;
}

/** What the server puts in the page. */
export interface Page {
  state: State;
  rules: Rules;
  best?: number;
  name?: string;
  /** Whether the Hall of Fame takes this player's streaks. */
  maySave?: boolean;
  /** A game inside the browser has no address and no review, and counts for nothing. */
  isOnServer?: boolean;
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
  | Presence
  | { type: "pick"; seat: number; dot: number | null }
  | { type: "say"; seat: number; phrase: string }
  | { type: "error"; code: string; message: string; about: string | null };

/** Where games are played. A promise that fails does so with a `Refusal`. */
export interface Transport {
  create(options: object): Promise<State>;
  read(id: string): Promise<State>;
  unfinished(): Promise<State[]>;
  hint(id: string): Promise<Schema["Hint"]>;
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
