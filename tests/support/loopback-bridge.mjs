// Runs inside a network namespace: node loopback-bridge.mjs <directory> <command> [args...]
// For each Unix socket `<port>.sock` in the directory it serves that loopback port, and then it runs the command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";

const [directory, command, ...args] = process.argv.slice(2);
for (const name of readdirSync(directory)) {
  const server = createServer({ noDelay: true }, (inner) =>
    pipeline(inner, connect(join(directory, name)), inner, () => {}),
  );
  await once(server.listen(Number.parseInt(name, 10), "127.0.0.1"), "listening");
}
spawn(command, args, { stdio: "inherit" }).on("exit", (code) => process.exit(code ?? 1));
