import { KINDS_OF_LOG } from "./kinds-of-log.ts";
import { generatedLog, peakMegabytes, runReport } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

const RECORDS = 1_000_000;

const inputs = {
  "one source": [await generatedLog(RECORDS)],
  "200 sources": await KINDS_OF_LOG["200 sources"](RECORDS),
  "5,000 thresholds": await KINDS_OF_LOG["5,000 thresholds"](RECORDS),
};
for (const [kind, logs] of Object.entries(inputs)) {
  const { from, to } = JSON.parse(runReport([...logs, "--json"]).stdout).overview;
  // The two periods together hold every record.
  const middle = new Date((Date.parse(from) + Date.parse(to)) / 2).toISOString();
  const flags = {
    plain: [],
    ...Object.fromEntries(["source", "project", "week", "model"].map((by) => [`--by ${by}`, ["--by", by]])),
    "--compare": ["--compare", "--since", middle, "--until", to],
  };
  const jobs = Object.entries(flags).map(([name, words]) => [name, () => runReport([...logs, ...words])]);
  const { plain, ...others } = await race(Object.fromEntries(jobs), 3);
  console.log(`A million records, ${kind}: report ${plain.toFixed(0)} ms`);
  for (const [name, time] of Object.entries(others)) {
    showFigure(name, time / plain, 1.5, "times the plain report");
    showFigure("its peak memory", peakMegabytes([...logs, ...flags[name]]), 1000, "MB");
  }
}
