import { mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { writeLog } from "../../fixtures/generator/write-log.ts";
import { race, runNode, showFigure } from "./measure.ts";

const SOURCES = 200;
const REPORT = join(import.meta.dirname, "../../plugin/dist/report.mjs");

const directory = mkdtempSync(join(tmpdir(), "jev-bench-"));
try {
  for (let seed = 0; seed < SOURCES; seed++) {
    writeLog(join(directory, `team-${seed}.jsonl`), { seed, records: 1_000_000 / SOURCES, workdays: 20 });
  }
  const page = join(directory, "report.html");
  const run = (...args) => runNode([REPORT, directory, ...args], { env: { HOME: directory } });
  const { plain, html } = await race({ plain: () => run(), html: () => run("--html", page) }, 3);
  console.log(`A million records from ${SOURCES} sources: report ${plain.toFixed(0)} ms, page ${html.toFixed(0)} ms`);
  showFigure("--html", html / plain, 2, "times the plain report");
  showFigure("the page", statSync(page).size / 1e6, 2, "MB");
} finally {
  rmSync(directory, { recursive: true });
}
