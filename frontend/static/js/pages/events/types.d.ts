export type Activity = "lesson" | "puzzle" | "five-dots";

export interface Member {
  id: number;
  name: string;
  bot: boolean;
  rank: number;
  wins: number;
  losses: number;
  points: number;
  doubled: boolean;
  present: boolean;
  ready: boolean;
  paused: boolean;
  game: string | null;
  last_game: string | null;
  finished: Activity[];
}

export type Named = Pick<Member, "id" | "name">;

/** A class or an arena, as docs/classes.md describes it. An outsider gets little of a class. */
export interface EventState {
  code: string;
  kind: "class" | "arena";
  name: string;
  status: "open" | "running" | "paused" | "ended";
  revision?: number;
  you?: {
    member: number | null;
    host: boolean;
    ready: boolean;
    game: string | null;
    asking: boolean;
  };
  members?: Member[];
  count?: number;
  variant?: string;
  minutes?: number | null;
  starts_in_ms?: number | null;
  ends_in_ms?: number | null;
  locked?: boolean;
  gives_names?: boolean;
  hides_names?: boolean;
  hides_standings?: boolean;
  activity?: Activity | null;
  spotlight?: string | null;
  summary?: {
    played: number;
    drawn: number;
    first_player_won: number;
    example: string | null;
  } | null;
  requests?: Named[];
  removed?: Named[];
}

export type LiveEvent = ReturnType<typeof import("./event.js").followEvent>;
export type Game = import("../game/types").State & { waited_ms: number };
export type Control = (order: string, details?: object, problem?: HTMLElement) => Promise<boolean>;
