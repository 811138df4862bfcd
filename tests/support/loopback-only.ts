import { spawnSync } from "node:child_process";
import { once } from "node:events";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { pipeline } from "node:stream";
import { onTestFinished } from "vitest";
import { scratchDirectory } from "./paths.ts";

const SYSTEM_PATH = "/usr/sbin:/usr/bin:/sbin:/bin";
const LOOPBACK_UP = ["sh", "-c", `(PATH=${SYSTEM_PATH}; ip link set lo up) && exec "$@"`, "sh"];

const unshare = ["-n", "-rn"]
  .map((flags) => ["unshare", flags, ...LOOPBACK_UP])
  .find(([file, ...args]) => spawnSync(file, [...args, "true"], { env: { PATH: SYSTEM_PATH } }).status === 0);

export const hasNetworkNamespace = Boolean(unshare);

/**
 * The words to put before a command so that it reaches these loopback ports and nothing else. Empty where the system
 * cannot make a network namespace.
 */
export async function loopbackOnly(ports) {
  if (!unshare) {
    console.warn("Claude Code runs without a network namespace: that needs Linux, unshare and ip (iproute2).");
    return [];
  }
  const directory = scratchDirectory();
  for (const port of ports) {
    const server = createServer((outer) =>
      pipeline(outer, connect({ port, host: "127.0.0.1", noDelay: true }), outer, () => {}),
    );
    await once(server.listen(join(directory, `${port}.sock`)), "listening");
    onTestFinished(() => void server.close());
  }
  return [...unshare, process.execPath, join(import.meta.dirname, "loopback-bridge.mjs"), directory];
}
