// The server joins this folder's scripts into one classic script, and declares these before them.

declare const worker: ServiceWorkerGlobalScope;
