// A table of chips that any player may move at any time.
const { ActivePlayers } = require("boardgame.io/core");

// "usual" is boardgame.io as it comes. "lean" sends the fewest bytes that it can:
// patches in place of states, no undo history, and chips keyed by id so that a patch names only one.
module.exports = function chipTable(setup, chipCount) {
  const lean = setup === "lean";
  return {
    name: "chips",
    deltaState: lean,
    disableUndo: lean,
    turn: { activePlayers: ActivePlayers.ALL },
    setup() {
      const chips = lean ? {} : [];
      for (let id = 0; id < chipCount; id += 1) chips[id] = { id, x: 60, y: 170 };
      return { chips };
    },
    moves: {
      slide: {
        // The mover waits for the server like everyone else, as ours does.
        client: false,
        move({ G }, id, x, y) {
          Object.assign(G.chips[id], { x, y });
        },
      },
    },
  };
};
