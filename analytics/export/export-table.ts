import { UsageError } from "../errors.ts";
import type { Logs } from "../load/load-logs.ts";
import { checkOutput } from "../output/check-output.ts";
import { writeOutput } from "../output/output-file.ts";
import { isGzipped, NEW_FILE } from "../output/output-kinds.ts";
import { warn } from "../output/present.ts";
import { formatNoun } from "../report/format.ts";
import type { Table } from "../table/table.ts";
import { addHistory, describeHistory } from "./cut.ts";
import { writeCsv } from "./write-csv.ts";
import { EVERY_FIELD, writeLogLines } from "./write-log-lines.ts";
import { writeParquet, writePartitions } from "./write-parquet.ts";

/** Writes the counted records, and gives their number. */
type Writer = (table: Table, path: string, gzip: boolean) => Promise<number>;

const WRITERS: [ending: RegExp, Writer][] = [
  [/\.parquet$/i, writeParquet],
  [/\.(arrow|feather)$/i, async (table, path) => (await import("./write-arrow.ts")).writeArrow(table, path)],
  [/\.csv(\.gz)?$/i, writeCsv],
  [/\.(jsonl|ndjson)(\.gz)?$/i, (table, path, gzip) => writeLogLines(table, EVERY_FIELD, path, gzip)],
];

/** The writer of the format that the output's name asks for. */
function writerFor(output: string, partition: boolean): Writer {
  const [, named] = WRITERS.find(([ending]) => ending.test(output)) ?? [];
  if (partition && named && named !== writeParquet) {
    throw new UsageError(`--partition writes a folder of Parquet files, so -o takes a folder's name, not ${output}.`);
  }
  if (partition) return writePartitions;
  if (named) return named;
  throw new UsageError(`${output} names no format. End it in .parquet, .arrow, .csv or .jsonl.`);
}

const loadsBack = (output: string): boolean => !/\.(arrow|feather|csv(\.gz)?)$/i.test(output);

/** Refuses a bad output at once, and gives the function that writes it once the logs are loaded. */
export function planExport(output: string, partition: boolean, inputs: string[]): (logs: Logs) => Promise<void> {
  const write = writerFor(output, partition);
  if (checkOutput(output, NEW_FILE, inputs) !== "file" && partition) {
    throw new UsageError(`--partition writes a folder, and ${output} cannot be one.`);
  }
  return async ({ table }) => {
    const history = loadsBack(output) ? await addHistory(table) : 0;
    const records = await writeOutput(output, NEW_FILE, (draft) => write(table, draft, isGzipped(output)));
    warn(`wrote ${formatNoun(records - history, "record")} to ${output}.`);
    if (history > 0) warn(describeHistory(history));
    warn('it keeps any commands, prompts and paths in the logs. "jev-report redact" removes them.');
  };
}
