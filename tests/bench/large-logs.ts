import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { writeLog } from "../../fixtures/generator/write-log.ts";
import { runNode } from "./measure.ts";

const THIS_BUILD = join(import.meta.dirname, "../..");

/** `JEV_BENCH_DIR` keeps the generated logs from run to run. */
export const benchDirectory = process.env.JEV_BENCH_DIR ?? mkdtempSync(join(tmpdir(), "jev-bench-"));
mkdirSync(benchDirectory, { recursive: true });
if (!process.env.JEV_BENCH_DIR) process.on("exit", () => rmSync(benchDirectory, { recursive: true, force: true }));

/** The path of a file or folder in the benchmark's directory, which `write` makes if it is not there yet. */
export async function prepared(name, write) {
  const path = join(benchDirectory, name);
  if (!existsSync(path)) {
    const unfinished = join(benchDirectory, `${process.pid}-${name}`);
    await write(unfinished);
    renameSync(unfinished, path);
  }
  return path;
}

export const generatedLog = (records) =>
  prepared(`log-${records}.jsonl`, (path) => writeLog(path, { seed: records, records }));

const PARSE_AND_KEEP = `
  const { createReadStream } = require("node:fs");
  (async () => {
    const kept = [];
    for (const path of process.argv.slice(1)) {
      const file = createReadStream(path);
      const input = path.endsWith(".gz") ? file.pipe(require("node:zlib").createGunzip()) : file;
      for await (const line of require("node:readline").createInterface({ input, crlfDelay: Infinity })) {
        try { kept.push(JSON.parse(line)); } catch {}
      }
    }
  })();`;

/** The baseline: Node only reads the lines, parses them and keeps them. */
export const parseInNode = (...paths) => runNode(["--max-old-space-size=8192", "-e", PARSE_AND_KEEP, ...paths]);

const SAY_PEAK = `data:text/javascript,process.on("exit",()=>console.error("peak",process.resourceUsage().maxRSS))`;

/** Runs the `jev-report` that a checkout ships, with a home of its own. */
export const runReportOf = (checkout, args, env = {}, nodeFlags = []) =>
  runNode([...nodeFlags, resolve(checkout, "plugin/dist/report.mjs"), ...args], {
    env: { PATH: process.env.PATH, HOME: benchDirectory, ...env },
  });

export const runReport = (args, env, nodeFlags) => runReportOf(THIS_BUILD, args, env, nodeFlags);

export const peakMegabytes = (args, env) =>
  Number(/peak (\d+)\s*$/.exec(runReport(args, env, ["--import", SAY_PEAK]).stderr)[1]) / 1024;
