// Sim on boardgame.io, which keeps its matches in memory only.

const { INVALID_MOVE } = require("boardgame.io/core");
const { Origins, Server } = require("boardgame.io/server");

const DOTS = [0, 1, 2, 3, 4, 5];
const nameOf = (a, b) => `${Math.min(a, b)}-${Math.max(a, b)}`;

const sim = {
  name: "sim",
  // A turn of Sim is one move, so the history that undo needs would only slow it down.
  disableUndo: true,
  setup: () => ({ owners: {}, loser: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    draw({ G, playerID }, a, b) {
      if (a === b || !DOTS.includes(a) || !DOTS.includes(b)) return INVALID_MOVE;
      if (nameOf(a, b) in G.owners) return INVALID_MOVE;
      const owns = (from, to) => G.owners[nameOf(from, to)] === playerID;
      if (DOTS.some((c) => owns(a, c) && owns(b, c))) G.loser = playerID;
      G.owners[nameOf(a, b)] = playerID;
    },
  },
  endIf: ({ G }) => (G.loser === null ? undefined : { loser: G.loser }),
};

const port = Number(process.argv.at(-1));
const server = Server({ games: [sim], origins: [Origins.LOCALHOST] });

// `run` takes no host, and would listen on every interface.
const listen = server.app.listen.bind(server.app);
server.app.listen = (_, done) => listen(port, "127.0.0.1", done);
server.run(port, () => console.log(`boardgame.io is ready at ${port}`));
