import { rmSync } from "node:fs";
import { join } from "node:path";
import { benchDirectory, generatedLog, parseInNode, peakMegabytes, runReport } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

const log = await generatedLog(1_000_000);
const [redacted, parquet] = ["jsonl", "parquet"].map((ending) => join(benchDirectory, `${process.pid}-out.${ending}`));

function writing(command, output) {
  rmSync(output, { force: true });
  return [command, log, "-o", output];
}

try {
  const times = await race(
    {
      parse: () => parseInNode(log),
      redact: () => runReport(writing("redact", redacted)),
      export: () => runReport(writing("export", parquet)),
      report: () => runReport([parquet, "--json"]),
    },
    3,
  );
  showFigure("redact, a million records", times.redact / times.parse, 1.5, "of Node's parse");
  showFigure("redact, peak memory", peakMegabytes(writing("redact", redacted)), 2000, "MB");
  showFigure("report from Parquet", times.report / times.parse, 0.4, "of Node's parse");
  showFigure("export to Parquet", times.export / times.parse, 1.5, "of Node's parse");
} finally {
  for (const path of [redacted, parquet]) rmSync(path, { force: true });
}
