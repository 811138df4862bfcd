import { statSync } from "node:fs";
import { join } from "node:path";
import { KINDS_OF_LOG } from "./kinds-of-log.ts";
import { benchDirectory, generatedLog, peakMegabytes, runReport } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

const RECORDS = 1_000_000;

const page = join(benchDirectory, "report.html");
const inputs = {
  "one source": [await generatedLog(RECORDS)],
  "200 sources": await KINDS_OF_LOG["200 sources"](RECORDS),
  "5,000 thresholds": await KINDS_OF_LOG["5,000 thresholds"](RECORDS),
};
for (const [kind, logs] of Object.entries(inputs)) {
  const forPage = [...logs, "--html", page];
  const { plain, html } = await race({ plain: () => runReport(logs), html: () => runReport(forPage) }, 3);
  console.log(`A million records, ${kind}: report ${plain.toFixed(0)} ms, page ${html.toFixed(0)} ms`);
  showFigure("--html", html / plain, 1.5, "times the plain report");
  showFigure("its peak memory", peakMegabytes(forPage), 1000, "MB");
  showFigure("the page", statSync(page).size / 1e6, 2, "MB");
}
