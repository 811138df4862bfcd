import { UsageError } from "../errors.ts";
import type { Table } from "../table/table.ts";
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

/** The function that writes the table in the format that the output's name asks for. */
export function tableWriter(output: string, partition: boolean): (table: Table, path: string) => Promise<number> {
  const [, named] = WRITERS.find(([ending]) => ending.test(output)) ?? [];
  if (partition && named && named !== writeParquet) {
    throw new UsageError(`--partition writes a folder of Parquet files, so -o takes a folder's name, not ${output}.`);
  }
  const write: Writer | undefined = partition ? writePartitions : named;
  if (!write) throw new UsageError(`${output} names no format. End it in .parquet, .arrow, .csv or .jsonl.`);
  return (table, path) => write(table, path, /\.gz$/i.test(output));
}

export const loadsBack = (output: string): boolean => !/\.(arrow|feather|csv(\.gz)?)$/i.test(output);
