import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { edited, REQUEST, ran, read } from "../support/check-events.ts";
import { prompt, startServer } from "../support/hook-hosts.ts";
import { bundle, projectRoot, readJsonLines } from "../support/paths.ts";
import { startStandInJev } from "../support/stand-in-jev.ts";
import { race, runNode, showFigure } from "./measure.ts";

const TURN_CALLS = 1000;
const ROUNDS = 600;
const SOURCE = readFileSync(join(projectRoot, "hook/dispatch.ts"), "utf8");

const home = mkdtempSync(join(tmpdir(), "jev-bench-"));
const jev = await startStandInJev();
const env = { HOME: home, JEV_DATA_DIR: join(home, "data"), TYPESAFE_BASE_URL: jev.url };
const inSession = (session_id, event) => ({ session_id, cwd: join(home, "project"), ...event });
const CALLS = [
  (n) => read(`/project/part-${n}.ts`, SOURCE),
  (n) => ran(`rg -n part${n} src`, SOURCE.slice(0, 800)),
  (n) => edited(`/project/part-${n}.ts`, SOURCE.slice(0, 400)),
  (n) => ran(`npm test -- part-${n}`, "✓ a test that passes\n".repeat(40)),
];
const callNumber = (n) => CALLS[n % CALLS.length](n);

/** One session stays in a long turn while the other starts a new one every four calls, and they take turns. */
async function longTurn() {
  const server = startServer(env);
  await server.hook(inSession("long", prompt(REQUEST)));
  for (let n = 0; n < TURN_CALLS; n++) await server.hook(inSession("long", callNumber(n)));
  let count = TURN_CALLS;
  const everyKind = async (session) => {
    for (const _ of CALLS) await server.hook(inSession(session, callNumber(count++)));
  };
  const jobs = {
    newTurn: () => server.hook(inSession("short", prompt(REQUEST))),
    first: () => everyKind("short"),
    last: () => everyKind("long"),
  };
  const { first, last } = await race(jobs, ROUNDS);
  server.child.stdin.end();

  // Hooks fail open, and a hook that did nothing would be a fast one.
  const passes = readJsonLines(join(env.JEV_DATA_DIR, "decisions.jsonl")).filter(
    ({ decision }) => decision === "test-passed",
  );
  if (passes.length !== count / CALLS.length) throw new Error(`Only ${passes.length} test runs were logged.`);
  const each = (first / CALLS.length).toFixed(2);
  showFigure(`a call after 1,000 in one turn, against the first calls' ${each} ms`, last / first, 1.2, "times");
  showFigure("the session file by then", statSync(join(env.JEV_DATA_DIR, "sessions/long.state")).size / 1024, 32, "KB");
  showFigure("requests to Jev for those reads, searches, edits and passing tests", jev.requests.length, 0, "requests");
}

async function freshProcess() {
  let count = 0;
  const input = () => JSON.stringify(inSession("long", CALLS[1](count++)));
  const jobs = {
    bare: () => runNode(["-e", "0"], { env, input: "" }),
    hook: () => runNode([bundle("hook"), "PostToolUse"], { env, input: input() }),
  };
  const { bare, hook } = await race(jobs, 60);
  showFigure(
    `the checks after a search in a fresh process, over bare Node's ${bare.toFixed(1)} ms`,
    hook - bare,
    25,
    "ms",
  );
}

try {
  await longTurn();
  await freshProcess();
} finally {
  await jev.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
