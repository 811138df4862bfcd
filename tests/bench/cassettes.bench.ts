import { mkdirSync, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterTool, beforeBash, beforeTool, prompt, startServer } from "../support/hook-hosts.ts";
import { bundle } from "../support/paths.ts";
import { startStandInJev } from "../support/stand-in-jev.ts";
import { race, runNode, showFigure } from "./measure.ts";

const EVENTS = 10_000;
const EVENTS_A_SESSION = 500;

const home = mkdtempSync(join(tmpdir(), "jev-bench-"));
const [project, cassette] = [join(home, "project"), join(home, "bench.jsonl")];
const jev = await startStandInJev({
  answers: ({ state }) => ({ credential_exposure: /\.env/.test(state.call?.input.command) ? 0.9 : 0.02 }),
});

/** A prompt, nine calls of which a third go to Jev, their results, and an ending: twenty events. */
function turn(n) {
  const commands = [
    "git status",
    `cd src && rg -n 'total${n}' . | head -20`,
    `sed -n 1,${n}p src/cart.ts`,
    "npm test 2>&1 | tail -5",
    `git commit -am "Fix rounding, part ${n}"`,
    `node scripts/migrate.js --step ${n}`,
    n % 5 ? `mkdir -p out/${n}` : `cat .env.${n}`,
  ];
  const edit = (name) =>
    beforeTool("Edit", { file_path: join(project, name), old_string: `a${n}`, new_string: `b${n}` });
  const calls = [...commands.map((command) => beforeBash(command)), edit("cart.ts"), edit("total.ts")].map(
    (call, index) => ({ ...call, tool_use_id: `u${n}-${index}` }),
  );
  const stdout = Array.from({ length: 8 }, (_, line) => `src/cart.ts:${line + n}: const total = round(sum);`).join(
    "\n",
  );
  return [
    [prompt(`The cart total is rounded twice in case ${n}. Find out why and fix it.`)],
    calls,
    calls.map((call) => afterTool(call, { stdout, stderr: "" })),
    [
      {
        hook_event_name: "Stop",
        last_assistant_message: `The total is now rounded once in case ${n}, and tests pass.`,
      },
    ],
  ];
}

async function record() {
  mkdirSync(project);
  const server = startServer({ HOME: home, JEV_DATA_DIR: home, JEV_BASE_URL: jev.url, JEV_RECORD: cassette });
  for (let sent = 0; sent < EVENTS; sent += 20) {
    const where = { session_id: `s${Math.floor(sent / EVENTS_A_SESSION)}`, cwd: project };
    for (const together of turn(sent / 20))
      await Promise.all(together.map((event) => server.hook({ ...event, ...where })));
  }
  server.child.stdin.end();
}

try {
  await record();
  const options = { env: { HOME: home } };
  const jobs = {
    starts() {
      for (let count = 0; count < 50; count++) runNode(["-e", "0"], options);
    },
    replay() {
      const { events } = JSON.parse(
        runNode([bundle("report"), "replay", cassette, "--check", "--json"], options).stdout,
      );
      if (events !== EVENTS) throw new Error(`Expected ${EVENTS} events, and ${events} were replayed.`);
    },
  };
  const { starts, replay } = await race(jobs, 3);
  const size = `${(statSync(cassette).size / 2 ** 20).toFixed(1)} MB`;
  showFigure(
    `replaying 10,000 events (${size}, ${replay.toFixed(0)} ms), over 50 Node start-ups`,
    replay / starts,
    1,
    "times",
  );
} finally {
  await jev.close();
  rmSync(home, { recursive: true, force: true, maxRetries: 3 });
}
