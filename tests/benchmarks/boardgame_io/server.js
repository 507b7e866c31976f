// The server, on loopback. It tells its parent its port, and then on request how many bytes it has sent.
const { Server } = require("boardgame.io/server");
const chipTable = require("./game");

async function serve(setup, chipCount) {
  const server = Server({ games: [chipTable(setup, chipCount)], origins: [] });
  const { appServer } = await server.run({ port: { host: "127.0.0.1", port: 0 } });
  const connections = [];
  appServer.on("connection", (connection) => connections.push(connection));
  process.on("message", () => {
    process.send(connections.reduce((total, connection) => total + connection.bytesWritten, 0));
  });
  process.send(appServer.address().port);
}

process.on("disconnect", () => process.exit());
serve(process.argv[2], Number(process.argv[3]));
