import { generatedLog, runReport, runReportOf } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

/** A checkout of another build, with its dependencies installed. */
const other = process.env.JEV_BENCH_OTHER;

async function compare(records, rounds) {
  const log = await generatedLog(records);
  const times = await race({ own: () => runReport([log]), other: () => runReportOf(other, [log]) }, rounds);
  const ratio = times.own / times.other;
  const shown = `${times.own.toFixed(0)} ms against ${times.other.toFixed(0)} ms`;
  console.log(`${records.toLocaleString("en-US")} records: ${shown}, ${ratio.toFixed(2)} x`);
  return ratio;
}

if (other) {
  await compare(100, 15);
  await compare(10_000, 15);
  showFigure("a first read of plain text", await compare(1_000_000, 5), 1.15, "x the other build");
} else console.log("Skipped. Set JEV_BENCH_OTHER to a checkout of the build to compare with.");
