import type { Game } from "../turn-notice/news.js";

export interface Pool {
  variant: string;
  rated: boolean;
  waiting: number;
}

export interface Arena {
  code: string;
  name: string;
  status: string;
  variant: string;
  members: number;
}

export interface Lobby {
  online: number;
  playing: number;
  seeks: Pool[];
  games: string[];
  arenas: Arena[];
}

export interface Seek {
  id: number;
  variant: string;
  rated: boolean;
  waited_ms: number;
  bot: { name: string; rating: number; in_ms: number };
}

/** The state of the topic `me`. */
export interface Own {
  games: Game[];
  rematches?: Game[];
  seek?: Seek;
}

export interface Page {
  lobby: Lobby;
  isPlayer: boolean;
  variants: Record<string, { name: string; dots: number }>;
}
