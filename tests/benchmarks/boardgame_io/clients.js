// Eight WebSocket clients take turns to move one chip. Usage: node clients.js usual|lean CHIPS MOVES
const { fork } = require("node:child_process");
const { once } = require("node:events");
const path = require("node:path");
const { setTimeout: sleep } = require("node:timers/promises");
const { Client } = require("boardgame.io/client");
const { SocketIO } = require("boardgame.io/multiplayer");
const chipTable = require("./game");

const PLAYERS = 8;
const WARM_UP = 50;
const PAUSE_MS = 2;

class Players {
  clients = [];
  versions = [];
  #waiter = null;

  async seat(game, port) {
    const transport = { server: `127.0.0.1:${port}`, socketOpts: { transports: ["websocket"], forceNew: true } };
    const index = this.clients.length;
    const client = Client({
      game,
      numPlayers: PLAYERS,
      matchID: "m",
      playerID: String(index),
      multiplayer: SocketIO(transport),
      debug: false,
    });
    this.clients.push(client);
    this.versions.push(-1);
    client.subscribe((state) => state && this.#applied(index, state._stateID));
    const joined = this.allReach(0);
    client.start();
    await joined;
  }

  // Resolves to the moment at which the last client has this version of the state.
  allReach(version) {
    return new Promise((resolve) => {
      this.#waiter = { version, resolve };
    });
  }

  #applied(index, version) {
    this.versions[index] = version;
    if (this.#waiter && Math.min(...this.versions) >= this.#waiter.version) this.#waiter.resolve(performance.now());
  }
}

function percentile(values, fraction) {
  return [...values].sort((a, b) => a - b)[Math.ceil(fraction * values.length) - 1];
}

async function bytesSent(server) {
  server.send("bytes");
  return (await once(server, "message"))[0];
}

async function measure(setup, chipCount, moveCount) {
  const server = fork(path.join(__dirname, "server.js"), [setup, chipCount], { silent: true });
  const [port] = await once(server, "message");
  const players = new Players();
  while (players.clients.length < PLAYERS) await players.seat(chipTable(setup, chipCount), port);

  const times = [];
  let bytesBefore = 0;
  for (let move = 0; move < WARM_UP + moveCount; move += 1) {
    if (move === WARM_UP) bytesBefore = await bytesSent(server);
    const applied = players.allReach(move + 1);
    const sentAt = performance.now();
    players.clients[move % PLAYERS].moves.slide(move % chipCount, 100 + (move % 811), 171 + (move % 397));
    times.push((await applied) - sentAt);
    await sleep(PAUSE_MS);
  }
  const measured = times.slice(WARM_UP);
  return {
    p50_ms: percentile(measured, 0.5),
    p99_ms: percentile(measured, 0.99),
    bytes_per_client: ((await bytesSent(server)) - bytesBefore) / moveCount / PLAYERS,
  };
}

setTimeout(() => process.exit(1), 100_000).unref();
measure(process.argv[2], Number(process.argv[3]), Number(process.argv[4])).then((figures) => {
  process.stdout.write(JSON.stringify(figures), () => process.exit());
});
