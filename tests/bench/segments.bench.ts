import { mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { generateLog } from "../../fixtures/generator/generate-log.ts";
import { generatedLog, parseInNode, peakMegabytes, prepared, runReport } from "./large-logs.ts";
import { race, showFigure } from "./measure.ts";

const RECORDS = 1_000_000;

/** A data directory with the generated log in gzipped segments. */
const segmented = (segments) =>
  prepared(`segments-${segments}`, (folder) => {
    mkdirSync(folder);
    let lines = [];
    for (const record of generateLog({ seed: RECORDS, records: RECORDS })) {
      if (lines.push(`${JSON.stringify(record)}\n`) < RECORDS / segments) continue;
      const name = `decisions.${record.ts.replace(/[-:.]/g, "")}-${record.seq}.jsonl.gz`;
      writeFileSync(join(folder, name), gzipSync(lines.join("")));
      lines = [];
    }
  });

const directory = await segmented(125);
const segments = readdirSync(directory).flatMap((name) => (name.endsWith(".gz") ? join(directory, name) : []));
const own = { JEV_DATA_DIR: directory };

rmSync(join(directory, ".cache"), { recursive: true, force: true });
let end = "";
const { first } = await race({ first: () => (end = JSON.parse(runReport(["--json"], own).stdout).overview.to) }, 1);
const lastWeek = new Date(Date.parse(end) - 7 * 86_400_000).toISOString();
const times = await race(
  {
    parse: () => parseInNode(...segments),
    report: () => runReport([], own),
    week: () => runReport(["--since", lastWeek], own),
    why: () => runReport(["why"], own),
  },
  3,
);
console.log(`125 gzipped segments: Node's parse ${times.parse.toFixed(0)} ms`);
console.log(`       the first report, which fills the cache: ${(first / times.parse).toFixed(2)} of Node's parse`);
showFigure("a later report", times.report / times.parse, 0.35, "of Node's parse");
showFigure("its peak memory", peakMegabytes([], own), 1000, "MB");
showFigure("the last 7 of its 25 days", times.week / times.parse, 0.2, "of Node's parse");
showFigure("why", times.why / times.parse, 0.15, "of Node's parse");

const [many, one] = [await segmented(5000), await generatedLog(RECORDS)];
const spread = await race({ many: () => runReport([], { JEV_DATA_DIR: many }), one: () => runReport([one]) }, 3);
showFigure("5,000 small segments", spread.many / spread.one, 3, "x one file");
