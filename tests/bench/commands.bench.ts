import { linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { generateLog, generateLogWithTruth } from "../../fixtures/generator/generate-log.ts";
import { beforeBash, startServer } from "../support/hook-hosts.ts";
import { bundle } from "../support/paths.ts";
import { startStandInJev } from "../support/stand-in-jev.ts";
import { benchDirectory, generatedLog, parseInNode, prepared, runReport } from "./large-logs.ts";
import { race, runNode } from "./measure.ts";
import { liveLogIn, ownMachineJobs } from "./own-machine.ts";
import { showRatios, sizesOr } from "./ratio-table.ts";

const SIZES = sizesOr(100, 10_000, 1_000_000);
const scratch = join(benchDirectory, `${process.pid}-commands`);

const labelsFor = (records) =>
  prepared(`truth-${records}.jsonl`, (path) => {
    const labels = [];
    for (const { record, deservedToFire } of generateLogWithTruth({ seed: records, records })) {
      if (deservedToFire === undefined) continue;
      if (labels.push(JSON.stringify({ id: record.id, label: deservedToFire ? "fire" : "quiet" })) === 2000) break;
    }
    writeFileSync(path, labels.join("\n"));
  });

function writing(args, name) {
  rmSync(join(scratch, name), { force: true });
  runReport([...args, join(scratch, name)]);
}

function library(log, method) {
  const entry = JSON.stringify(pathToFileURL(bundle("index")));
  const script = `const logs = await (await import(${entry})).loadLogs([process.argv[1]]); await logs.${method}(); await logs.close()`;
  runNode(["--input-type=module", "-e", script, log]);
}

/** A machine that has this log, and no transcript. */
function jobsOnMachineWith(log, records) {
  const home = join(scratch, `home-${records}`);
  linkSync(log, liveLogIn(home));
  for (const { id, check, signals } of generateLog({ seed: records, records })) {
    if (check !== "gate" || !signals) continue;
    // These two read no log, or need more judged calls than a small one has. The `sessions` benchmark has them.
    const { "`rules add`": _add, "`review`, with 20 answers": _review, ...jobs } = ownMachineJobs(home, id);
    return jobs;
  }
}

async function timeCommands(records) {
  const [log, labels] = [await generatedLog(records), await labelsFor(records)];
  const jobs = {
    "Node's parse (the baseline)": () => parseInNode(log),
    "`jev-report`": () => runReport([log]),
    "`--by-source --json`": () => runReport([log, "--by-source", "--json"]),
    "`--html`": () => writing([log, "--html"], "page.html"),
    "`status`": () => runReport(["status", log]),
    "`why`": () => runReport(["why", log]),
    "`replay --set auto=0.9`": () => runReport(["replay", log, "--set", "auto=0.9"]),
    "`tune`": () => runReport(["tune", log, "--labels", labels]),
    ...jobsOnMachineWith(log, records),
    "`sql`, one count by decision": () =>
      runReport(["sql", "SELECT decision, count(*) FROM decisions GROUP BY 1", log]),
    "`redact`": () => writing(["redact", log, "-o"], "redacted.jsonl"),
    ...Object.fromEntries(
      ["parquet", "arrow", "csv", "jsonl"].map((ending) => [
        `\`export\` to .${ending}`,
        () => writing(["export", log, "-o"], `table.${ending}`),
      ]),
    ),
    "The report from that Parquet": () => runReport([join(scratch, "table.parquet")]),
    "Library: `report()`": () => library(log, "report"),
    "Library: `toArrow()`": () => library(log, "toArrow"),
  };
  return race(jobs, records > 10_000 ? 1 : 5);
}

/** The hooks never read the log, so its length should not show. */
async function timeHosts(records) {
  const env = { HOME: scratch, JEV_DATA_DIR: join(scratch, `data-${records}`), JEV_BASE_URL: jev.url };
  mkdirSync(env.JEV_DATA_DIR);
  linkSync(await generatedLog(records), join(env.JEV_DATA_DIR, "decisions.20260101T000000000Z-1.jsonl"));
  const event = { session_id: "bench", cwd: scratch, ...beforeBash("git status") };
  const fresh = () => runNode([bundle("hook"), "PreToolUse"], { env, input: JSON.stringify(event) });
  const server = startServer(env);
  await server.hook(event);
  const times = {
    ...(await race({ "A skipped call, in a fresh process": fresh }, 30)),
    ...(await race({ "A skipped call, on the server": () => server.hook(event) }, 1000)),
  };
  server.child.stdin.end();
  return times;
}

mkdirSync(scratch);
const jev = await startStandInJev();
try {
  const [commands, hosts] = [{}, []];
  for (const records of SIZES) {
    commands[`${records.toLocaleString("en")} records`] = await timeCommands(records);
    hosts.push(await timeHosts(records));
  }
  if (jev.requests.length > 0) throw new Error("A call that was to be skipped went to Jev.");
  showRatios(commands);
  for (const name of Object.keys(hosts[0])) {
    console.log(`| ${name} | ${hosts.map((times) => times[name].toFixed(1)).join(" | ")} |`);
  }
} finally {
  await jev.close();
  rmSync(scratch, { recursive: true, force: true });
}
