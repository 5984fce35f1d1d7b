export type Pool = Schema["Pool"];
export type Arena = Schema["Arena"];
export type Lobby = Schema["Lobby"];
export type Seek = Schema["SeekState"];
/** The state of the topic `me`. */
export type Own = Schema["OwnState"];

export interface Page {
  lobby: Lobby;
  isPlayer: boolean;
  variants: Record<string, { name: string; dots: number }>;
}
