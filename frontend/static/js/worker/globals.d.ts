// The server joins this folder's scripts into one classic script, and declares these before them.

declare const worker: ServiceWorkerGlobalScope;
/** Changes with anything in the script, the shell included. */
declare const VERSION: string;

/** `Shell` in game/offline/shell.py. */
interface Shell {
  pages: Record<string, string>;
  addresses: Record<string, string>;
  files: string[];
  policy: string;
}
/** Null once the host has recalled it. */
declare const SHELL: Shell | null;
