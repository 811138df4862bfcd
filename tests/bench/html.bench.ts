import { mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeLog } from "../../fixtures/generator/write-log.ts";
import { benchDirectory, prepared, runReport } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

const SOURCES = 200;

const team = await prepared("team-over-a-month", (directory) => {
  mkdirSync(directory);
  for (let seed = 0; seed < SOURCES; seed++) {
    writeLog(join(directory, `team-${seed}.jsonl`), { seed, records: 1_000_000 / SOURCES, workdays: 20 });
  }
});
const page = join(benchDirectory, "report.html");
const { plain, html } = await race(
  { plain: () => runReport([team]), html: () => runReport([team, "--html", page]) },
  3,
);
console.log(`A million records from ${SOURCES} sources: report ${plain.toFixed(0)} ms, page ${html.toFixed(0)} ms`);
showFigure("--html", html / plain, 2, "times the plain report");
showFigure("the page", statSync(page).size / 1e6, 2, "MB");
