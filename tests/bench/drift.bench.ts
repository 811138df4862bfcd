import { once } from "node:events";
import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { afterTool, beforeBash, prompt, startServer } from "../support/hook-hosts.ts";
import { startStandInJev } from "../support/stand-in-jev.ts";
import { startReport } from "../support/transcripts.ts";
import { benchDirectory, parseInNode } from "./large-logs.ts";
import { race } from "./measure.ts";
import { showRatios, sizesOr } from "./ratio-table.ts";

const CALLS_A_SESSION = 100;

const home = join(benchDirectory, `${process.pid}-drift`);
const jev = await startStandInJev();
const env = { HOME: home, JEV_BASE_URL: jev.url };

/** Records this many calls that go to Jev, no two of them the same. */
async function record(cassette, calls) {
  const server = startServer({ ...env, JEV_RECORD: cassette });
  for (let n = 0; n < calls; n++) {
    const where = { session_id: `${calls}-${Math.floor(n / CALLS_A_SESSION)}`, cwd: home };
    const call = beforeBash(`node scripts/migrate.js --step ${n}`, { tool_use_id: `u${n}` });
    const opening = n % 10 === 0 ? [prompt(`Move the orders of region ${n} to the new tables.`)] : [];
    for (const event of [...opening, call, afterTool(call, { stdout: `Step ${n} is done.`, stderr: "" })]) {
      await server.hook({ ...event, ...where });
    }
  }
  server.child.stdin.end();
  await once(server.child, "exit");
}

/** The stand-in lives in this process, so a run must not block it. */
async function run(...args) {
  const { status, stderr } = await startReport(args, env);
  if (status !== 0) throw new Error(`${args.join(" ")} ended with ${status}: ${stderr}`);
}

async function timeDrift(calls) {
  const [old, fresh] = ["old", "new"].map((name) => join(home, `${name}-${calls}.jsonl`));
  await record(old, calls);
  await run("drift", old, "-o", fresh);
  const jobs = {
    "Node's parse of both recordings (the baseline)": () => parseInNode(old, fresh),
    "`replay` of one": () => run("replay", old, "--check"),
    "`drift` between the two": () => run("drift", old, fresh, "--check"),
    "`drift`, asking a stand-in that answers at once": () => run("drift", old, "--check"),
  };
  return race(jobs, calls > 1000 ? 1 : 5);
}

mkdirSync(home);
try {
  const times = {};
  for (const calls of sizesOr(20, 5000)) times[`${calls.toLocaleString("en")} judged calls`] = await timeDrift(calls);
  showRatios(times);
} finally {
  await jev.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
