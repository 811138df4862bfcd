import { mkdtempSync, rmSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { beforeBash, startServer } from "../support/hook-hosts.ts";
import { writeFiles } from "../support/project-files.ts";
import { startStandInJev } from "../support/stand-in-jev.ts";
import { median, race, runNode, showFigure } from "./measure.ts";

const home = mkdtempSync(join(tmpdir(), "jev-bench-"));
const jev = await startStandInJev({ delay: 20 });
const env = { HOME: home, JEV_DATA_DIR: join(home, "data"), CLAUDE_PROJECT_DIR: home, JEV_BASE_URL: jev.url };
const code = (seed, lines) =>
  Array.from({ length: lines }, (_, i) => `const row${i} = await cache.get(keyOf(order, ${seed})); // by token\n`).join(
    "",
  );

async function readyServer() {
  const server = startServer(env);
  const clientInfo = { name: "bench", version: "1" };
  await server.request("initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo });
  const { result } = await server.request("tools/list", {});
  if (result.tools.length !== 7) throw new Error(`The server lists ${result.tools.length} tools.`);
  return server;
}

const start = await race(
  { bare: () => runNode(["-e", ""], { env }), ready: async () => (await readyServer()).child.kill() },
  15,
);
showFigure("server ready with its tools listed, over bare Node", start.ready - start.bare, 150, "ms");

const server = await readyServer();
async function rank(input) {
  const { result } = await server.request("tools/call", {
    name: "jev_rank",
    arguments: { query: "order cache", ...input },
  });
  if (result.isError) throw new Error(result.content[0].text);
  return result.structuredContent;
}

// The API's own time: the same bodies from a bare client, four at once and the run-off last.
const candidates = Array.from({ length: 500 }, (_, i) => ({ id: `c${i}`, text: code(i, 8) }));
await rank({ candidates });
const bodies = jev.requests.map((body) => JSON.stringify(body));
const options = {
  method: "POST",
  agent: new Agent({ keepAlive: true }),
  headers: { "content-type": "application/json", "user-agent": "bench" },
};
const post = (body) =>
  new Promise((resolve) => request(`${jev.url}/v1/systemone`, options, resolve).end(body)).then(json);
async function api() {
  const queue = bodies.slice(0, -1).values();
  const work = async () => {
    for (const body of queue) await post(body);
  };
  await Promise.all([work(), work(), work(), work()]);
  await post(bodies.at(-1));
}
const ranking = await race({ api, tool: () => rank({ candidates }) }, 11);
showFigure(
  `ranking 500 candidates, over the API's own ${ranking.api.toFixed(0)} ms`,
  ranking.tool - ranking.api,
  50,
  "ms",
);

async function hookTimes(isDone) {
  const times = [];
  while (!isDone(times)) {
    const sent = performance.now();
    await server.hook({ session_id: "s", cwd: home, ...beforeBash("git status") });
    times.push(performance.now() - sent);
    await sleep(5);
  }
  return times;
}
const sources = Array.from({ length: 600 }, (_, i) => [`src/${i % 20}/${i}.ts`, code(i, i < 3 ? 7000 : 150)]);
writeFiles(home, Object.fromEntries(sources));
const idle = await hookTimes((times) => times.length === 200);
let ranked = false;
const [{ chunks_scored }, busy] = await Promise.all([
  rank({ glob: "src/**/*.ts" }).finally(() => {
    ranked = true;
  }),
  hookTimes(() => ranked),
]);
const label = `a skipped hook while ${chunks_scored} chunks are ranked`;
showFigure(`${label}, median over its usual ${median(idle).toFixed(2)} ms`, median(busy) - median(idle), 1, "ms");
showFigure(`${label}, slowest`, Math.max(...busy), 100, "ms");

server.child.kill();
await jev.close();
rmSync(home, { recursive: true });
