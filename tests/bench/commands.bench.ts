import { linkSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { generateLogWithTruth } from "../../fixtures/generator/generate-log.ts";
import { beforeBash, startServer } from "../support/hook-hosts.ts";
import { bundle } from "../support/paths.ts";
import { benchDirectory, generatedLog, parseInNode, prepared, runReport } from "./large-logs.ts";
import { race, runNode } from "./measure.ts";

const SIZES = [100, 10_000, 1_000_000];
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
  const env = { HOME: scratch, JEV_DATA_DIR: join(scratch, `data-${records}`), JEV_BASE_URL: "http://127.0.0.1:9" };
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
try {
  const columns = [];
  for (const records of SIZES) columns.push({ ...(await timeCommands(records)), ...(await timeHosts(records)) });
  const [baseline] = Object.values(columns.at(-1));
  console.log(
    "| Milliseconds | 100 records | 10,000 | A million | Of the baseline, on a million |\n|---|--:|--:|--:|--:|",
  );
  for (const name of Object.keys(columns[0])) {
    const cells = columns.map((times) => times[name].toFixed(times[name] < 10 ? 1 : 0));
    const ratio = name.startsWith("A skipped") ? "" : (columns.at(-1)[name] / baseline).toFixed(2);
    console.log(`| ${name} | ${cells.join(" | ")} | ${ratio} |`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
