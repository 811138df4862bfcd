import { KINDS_OF_LOG } from "./kinds-of-log.ts";
import { parseInNode, peakMegabytes, runReport } from "./large-logs.ts";
import { race } from "./measure.ts";

console.log("| A million records | Report | Node's parse | Ratio | Peak memory |\n|---|--:|--:|--:|--:|");
for (const [kind, prepare] of Object.entries(KINDS_OF_LOG)) {
  const paths = await prepare(1_000_000);
  const { report, parse } = await race({ report: () => runReport(paths), parse: () => parseInNode(...paths) }, 3);
  const cells = [`${(report / 1000).toFixed(1)} s`, `${(parse / 1000).toFixed(1)} s`, (report / parse).toFixed(2)];
  console.log(`| ${kind} | ${cells.join(" | ")} | ${peakMegabytes(paths).toFixed(0)} MB |`);
}
