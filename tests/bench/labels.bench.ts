import { createReadStream, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { answered } from "../analytics/labels/reviewed-log.ts";
import { benchDirectory, generatedLog, prepared, runReport } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

const LABELS = 2000;

const log = await generatedLog(1_000_000);
const labels = await prepared(`labels-${LABELS}.jsonl`, async (path) => {
  const candidates = [];
  for await (const line of createInterface({ input: createReadStream(log) })) {
    const { id, signals } = JSON.parse(line);
    if (signals) candidates.push({ id, key: id, band: 0 });
  }
  // Neither the bands nor the answers change a timing.
  writeFileSync(
    path,
    answered(candidates, LABELS, (id) => id < "8"),
  );
});
const page = join(benchDirectory, "labelled.html");
const { plain, labelled, tune, html } = await race(
  {
    plain: () => runReport([log]),
    labelled: () => runReport([log, "--labels", labels]),
    tune: () => runReport(["tune", log, "--labels", labels]),
    html: () => runReport([log, "--labels", labels, "--html", page]),
  },
  3,
);
console.log(`A million records and ${LABELS} labels: report ${plain.toFixed(0)} ms, tune ${tune.toFixed(0)} ms`);
showFigure("the report with labels", labelled / plain, 1.25, "times the plain report");
showFigure("tune", tune / plain, 2, "times the plain report");
showFigure("--html with labels", html / plain, 2, "times the plain report");
showFigure("the page", statSync(page).size / 1e6, 2, "MB");
