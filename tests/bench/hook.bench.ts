import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { Agent, request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { afterTool, beforeBash, prompt, startServer } from "../support/hook-hosts.ts";
import { bundle, readJsonLines } from "../support/paths.ts";
import { startStandInJev } from "../support/stand-in-jev.ts";
import { race, runNode, showFigure } from "./measure.ts";

const SKIPPED = [
  "git status",
  "cd src && rg -n 'TODO' . | head -20",
  "npm test 2>&1 | tail -5",
  "ls -la; cat README.md",
];
const LONG_RUN = 100_000;

const home = mkdtempSync(join(tmpdir(), "jev-bench-"));
const jev = await startStandInJev();
const env = { HOME: home, JEV_DATA_DIR: join(home, "data"), TYPESAFE_BASE_URL: jev.url };
const withRules = { ...env, JEV_POLICY_FILE: join(home, "policy.json") };
writeFileSync(
  withRules.JEV_POLICY_FILE,
  JSON.stringify({ wrappers: ["corp-run --"], rules: Array.from({ length: 200 }, ruleAt) }, null, 2),
);
let count = 0;
const inSession = (event) => ({
  session_id: "bench",
  cwd: join(home, "project"),
  tool_use_id: `u${count++}`,
  ...event,
});
const skipped = () => inSession(beforeBash(SKIPPED[count % SKIPPED.length]));
const judged = () => inSession(beforeBash(`./release --build ${count}`));

/** Every kind of rule, a fifth of them about programs that the skipped calls run. None matches. */
function ruleAt(_, n) {
  return [
    {
      action: "stop",
      match: `Bash(${n % 2 ? "git" : "npm"} release-${n} *)`,
      reason: "Releases go through the pipeline",
    },
    { action: "skip", match: `Bash(./scripts/check-${n}.sh *)` },
    { action: "judge", match: n % 2 ? `Edit(service-${n}/migrations/**)` : `mcp__store${n}__*` },
    { action: "stop", match: `Bash(tool-${n} destroy *)`, in: `~/work/team-${n}/**` },
    { action: "lift", rule: "git-reset-hard", in: `~/scratch/${n}/**` },
  ][n % 5];
}

/** Hooks fail open, and a hook that did nothing would be a fast one. */
function expectLogged(decision, times) {
  const log = join(env.JEV_DATA_DIR, "decisions.jsonl");
  const logged = readJsonLines(log).filter((record) => record.decision === decision).length;
  if (logged !== times) throw new Error(`Expected ${times} "${decision}" records, and found ${logged}.`);
  rmSync(log);
}

async function freshProcess() {
  const jobs = {
    bare: () => runNode(["-e", "0"], { env, input: "" }),
    hook: () => runNode([bundle("hook"), "PreToolUse"], { env, input: JSON.stringify(skipped()) }),
    ruled: () => runNode([bundle("hook"), "PreToolUse"], { env: withRules, input: JSON.stringify(skipped()) }),
  };
  const { bare, hook, ruled } = await race(jobs, 100);
  expectLogged("skip", 200);
  showFigure(`a skipped call in a fresh process, over bare Node's ${bare.toFixed(1)} ms`, hook - bare, 9.4, "ms");
  showFigure("the same with 200 rules", ruled - bare, 10, "ms");
}

async function residentServer() {
  const server = startServer(env);
  await server.hook(inSession(prompt("Cut a release of the billing service once the tests pass")));
  const ruledServer = startServer(withRules);
  const { skip, ruled } = await race(
    { skip: () => server.hook(skipped()), ruled: () => ruledServer.hook(skipped()) },
    2000,
  );
  ruledServer.child.stdin.end();
  expectLogged("skip", 4000);
  showFigure("a skipped call, as a round trip to the server", skip, 1.4, "ms");
  showFigure("the same with 200 rules", ruled, 0.5, "ms");

  const agent = new Agent({ keepAlive: true });
  async function askDirectly() {
    const headers = { "content-type": "application/json", "user-agent": "bench" };
    const sent = request(`${jev.url}/v1/systemone`, { method: "POST", agent, headers });
    await text((await once(sent.end(JSON.stringify(jev.requests[0])), "response"))[0]);
  }
  const { hook, api } = await race({ hook: () => server.hook(judged()), api: askDirectly }, 500);
  expectLogged("allow", 500);
  showFigure(`a judged call on the server, over the API's ${api.toFixed(2)} ms`, hook - api, 5, "ms");
  showFigure("connections that those 500 calls opened", jev.connections - 1, 1, "connection");
  agent.destroy();
  server.child.stdin.end();
}

/** Measures the heap after a collection, since the resident size mostly shows when V8 last chose to collect. */
async function longRun() {
  const [probe, reading] = [join(home, "probe.cjs"), join(home, "heap")];
  const measure = `gc(); const { heapUsed, external } = process.memoryUsage(); fs.writeFileSync(${JSON.stringify(reading)}, String(heapUsed + external))`;
  writeFileSync(probe, `const fs = require("fs"); process.on("SIGUSR2", () => { ${measure} });`);
  const server = startServer(env, ["--expose-gc", "--require", probe]);
  async function heapAfter(events) {
    for (let sent = 0; sent < events; sent += 20) {
      const calls = [...Array.from({ length: 7 }, skipped), judged()];
      const trips = [1, 2, 3].map((n) => inSession(beforeBash(`git reset --hard HEAD~${count + n}`)));
      const batch = [inSession(prompt(`Step ${count}`)), ...calls, ...trips, ...calls.map((call) => afterTool(call))];
      await Promise.all(batch.map((event) => server.hook({ ...event, session_id: `s${Math.floor(count / 1000)}` })));
      jev.requests.length = jev.calls.length = 0;
    }
    server.child.kill("SIGUSR2");
    await new Promise((resume) => setTimeout(resume, 500));
    return Number(readFileSync(reading, "utf8")) / 2 ** 20;
  }
  const early = await heapAfter(LONG_RUN / 10);
  const late = await heapAfter(LONG_RUN - LONG_RUN / 10);
  showFigure(`heap growth from 10,000 events (${early.toFixed(1)} MB) to 100,000`, late - early, 2, "MB");
  server.child.stdin.end();
}

try {
  await freshProcess();
  await residentServer();
  await longRun();
} finally {
  await jev.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
