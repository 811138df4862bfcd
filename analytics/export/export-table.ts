import { UsageError } from "../errors.ts";
import { createDecisionsView } from "../table/decisions-view.ts";
import { DETAIL_TEXTS } from "../table/fields.ts";
import { recordFields } from "../table/profile.ts";
import type { LogStore } from "../table/table.ts";
import { writeCsv } from "./write-csv.ts";
import { type LineContent, writeLogLines } from "./write-log-lines.ts";
import { writeParquet, writePartitions } from "./write-parquet.ts";

/** Writes the counted records, and gives their number. */
type Writer = (store: LogStore, path: string, gzip: boolean) => Promise<number>;

const EVERYTHING: LineContent = {
  shared: recordFields,
  session: (id) => id,
  own: {
    id: "to_json(entries.id)",
    ...Object.fromEntries(["fingerprint", "trip_id"].map((name) => [name, `to_json(${name})`])),
    ...Object.fromEntries([...DETAIL_TEXTS, "reasons"].map((name) => [name, `to_json(detail.${name})`])),
  },
  otherSignals: true,
};

const WRITERS: [ending: RegExp, Writer][] = [
  [/\.parquet$/i, writeParquet],
  [/\.(arrow|feather)$/i, async (store, path) => (await import("./write-arrow.ts")).writeArrow(store, path)],
  [/\.csv(\.gz)?$/i, writeCsv],
  [/\.(jsonl|ndjson)(\.gz)?$/i, (store, path, gzip) => writeLogLines(store, EVERYTHING, path, gzip)],
];

/** The function that writes the table in the format that the output's name asks for. */
export function tableWriter(output: string, partition: boolean): (store: LogStore, path: string) => Promise<number> {
  const [, named] = WRITERS.find(([ending]) => ending.test(output)) ?? [];
  if (partition && named && named !== writeParquet) {
    throw new UsageError(`--partition writes a folder of Parquet files, so -o takes a folder's name, not ${output}.`);
  }
  const write: Writer | undefined = partition ? writePartitions : named;
  if (!write) throw new UsageError(`${output} names no format. End it in .parquet, .arrow, .csv or .jsonl.`);
  return async (store, path) => {
    await createDecisionsView(store);
    return write(store, path, /\.gz$/i.test(output));
  };
}
