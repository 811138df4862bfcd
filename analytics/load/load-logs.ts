import { dataDirectories } from "../../hook/log/find-data.ts";
import { InputError } from "../errors.ts";
import { keyAcrossRedaction, warnOfUnmatchedCopies } from "../redact/keyed-ids.ts";
import { sumOf } from "../report/counts.ts";
import { FILE_SPAN } from "../table/columns.ts";
import { Database } from "../table/database.ts";
import { dropDuplicates } from "../table/drop-duplicates.ts";
import { decoded, parsed } from "../table/encoding.ts";
import { exportedRecords } from "../table/exported-records.ts";
import type { KeptText } from "../table/row-encoder.ts";
import { RowWriter } from "../table/row-writer.ts";
import { SegmentCache } from "../table/segment-cache.ts";
import { Table } from "../table/table.ts";
import { periodOf } from "../time/period.ts";
import { Zone } from "../time/zone.ts";
import { type Filters, nameConditions } from "./filters.ts";
import { findLogs } from "./find-logs.ts";
import type { Input } from "./input.ts";
import { type LogFile, totalBytes } from "./log-file.ts";
import { loadText, THREADED_BYTES } from "./text-loader.ts";

export interface LoadOptions extends Filters {
  /** The zone of dates, and of times that name none. This machine's by default. */
  tz?: string;
  /** Keep every record's text, or these fields of it. The figures need none. */
  withText?: KeptText;
  /** Count a backtest's records beside live ones. They always count where there is no live one. */
  withBacktest?: boolean;
  onWarning?: (message: string) => void;
  /** `total` is 0 when the size is not known, as on a pipe. */
  onProgress?: (bytes: number, total: number) => void;
  /** Called before the load when all the files are known to be small. */
  onSmallInput?: () => void;
}

export interface Logs {
  table: Table;
  input: Input;
  countsBacktest: boolean;
  /** Whether every record kept the text that the command reads. */
  withText: boolean;
}

/** The one way in: every command and the library read logs through here. The caller closes `table`. */
export async function loadLogs(patterns: readonly string[], options: LoadOptions = {}): Promise<Logs> {
  const { onWarning = () => {} } = options;
  const zone = new Zone(options.tz);
  // A mistyped date is refused before a long load.
  const period = periodOf(options, zone);
  const files = await findLogs(patterns, process.env);
  if (isSmall(files)) options.onSmallInput?.();
  // DuckDB starts on a thread of its own while the first lines are parsed.
  const opening = Database.open(isSmall(files));
  try {
    const loaded = await loadFiles(opening, files, options);
    const table = new Table(await opening, zone, period);
    // Planning a query over the loaded records takes longer than copying a few of them does.
    await table.database.run(`CREATE ${isSmall(files) ? "TABLE" : "VIEW"} loaded AS ${loaded}`);
    table.hasKeyedIds = (await table.database.rows("SELECT 1 FROM loaded WHERE has_keyed_id LIMIT 1")).length > 0;
    const { query, duplicates } = await dropDuplicates(table.database, (await keyAcrossRedaction(table))?.("id"));
    await table.database.run(`CREATE VIEW records AS ${query}`);
    if (files.length > 1) await warnOfUnmatchedCopies(table, onWarning);
    await table.narrow(...(await nameConditions(options, table, onWarning)));
    const input = await countInput(table, files, duplicates, options.withBacktest);
    if (input.backtest?.left_out) {
      onWarning("A backtest's records are left out beside live ones. --with-backtest counts them too.");
    }
    checkUsable(files, input.records + input.filtered, onWarning);
    const countsBacktest = options.withBacktest || Boolean(input.backtest?.counted);
    return { table, input, countsBacktest, withText: Boolean(options.withText) };
  } catch (error) {
    await (await opening).close();
    throw error;
  }
}

/** The size of a pipe is not known, and that of a gzipped file says little. */
function isSmall(files: LogFile[]): boolean {
  const plain = files.every(({ path, bytes }) => bytes > 0 && path.endsWith(".jsonl"));
  return plain && totalBytes(files) <= THREADED_BYTES;
}

/** Parses what has to be parsed, and gives a query for the records of all the files. */
async function loadFiles(opening: Promise<Database>, files: LogFile[], options: LoadOptions): Promise<string> {
  const exports = files.filter(({ format }) => format === "parquet");
  const logs = files.filter(({ format }) => format !== "parquet");
  const cache = new SegmentCache(logs, dataDirectories(process.env));
  const texts = logs.filter((file) => !cache.has(file));
  const total = totalBytes(texts);
  let read = 0;
  const writer = opening.then(RowWriter.open);
  const parsing = loadText(texts, writer, {
    timeZone: options.tz,
    keepsText: (file) => cache.wants(file) || (options.withText ?? false),
    onBytes: (count) => {
      read += count;
      options.onProgress?.(read, total);
    },
  });
  await Promise.all([writer, parsing.finally(async () => (await writer).finish())]);
  const database = await opening;
  await database.run("SET GLOBAL parquet_metadata_cache = true");
  await cache.save(database);
  const [cached, exported] = [await cache.read(database), await exportedRecords(database, exports)];
  const needsParsed = texts.length > 0 || cached.length + exported.length === 0;
  const queries = [...exported, ...[...cached, ...(needsParsed ? [parsed()] : [])].map(decoded)];
  return queries.map((query) => `(${query})`).join(" UNION ALL BY NAME ");
}

async function countInput(table: Table, files: LogFile[], duplicates: number, withBacktest = false): Promise<Input> {
  const counted = `${table.counted} AND uncounted IS NULL`;
  const rows = await table.database.rows<Record<"file" | "kept" | "records" | "backtests" | "history", number>>(
    `SELECT floor(position / ${FILE_SPAN}) AS file, count(*) AS kept, count_if(${counted}) AS records,
            count_if(${counted} AND backtest IS NOT NULL) AS backtests, count(uncounted) AS history FROM records GROUP BY file`,
  );
  if (rows.some(({ history }) => history > 0)) await table.narrow("uncounted IS NULL");
  const backtests = sumOf(rows, (row) => row.backtests);
  const leavesOut = !withBacktest && backtests > 0 && backtests < sumOf(rows, ({ records }) => records);
  if (leavesOut) {
    await table.narrow("backtest IS NULL");
    for (const row of rows) [row.kept, row.records] = [row.kept - row.backtests, row.records - row.backtests];
  }
  for (const { file, records } of rows) (files[file] as LogFile).records = records;
  return {
    records: sumOf(rows, ({ records }) => records),
    duplicates,
    damaged: sumOf(files, ({ damaged }) => damaged),
    filtered: sumOf(rows, ({ kept, records }) => kept - records),
    ignored: sumOf(files, ({ ignored }) => ignored),
    ...(backtests > 0 && { backtest: { counted: leavesOut ? 0 : backtests, left_out: leavesOut ? backtests : 0 } }),
    files: files.map(({ path, format, source, records, damaged, damage, ignored }) => ({
      path,
      format,
      source,
      records,
      damaged,
      damage,
      ignored,
    })),
  };
}

/**
 * A file with lines but no record is an error when the user named it and it is damaged, or when there is nothing
 * else to read. A sound ledger with no decision, or a stray file in a folder, must not stop a team's report.
 */
function checkUsable(files: LogFile[], records: number, warn: (message: string) => void): void {
  for (const file of files) {
    const [damage] = file.damage;
    if (file.loaded > 0 || (!damage && file.ignored === 0)) continue;
    const cause =
      file.whyEmpty ?? `line ${damage?.line}: ${damage?.reason}. A log is UTF-8 text with one JSON object on each line`;
    const message = `${file.path} holds no usable record: ${cause}.`;
    if (records === 0 || (file.named && !file.whyEmpty)) throw new InputError(message);
    // The report reads a labels file wherever it finds one.
    if (file.format !== "labels") warn(message);
  }
}
