import { InputError } from "../errors.ts";
import { LogStore } from "../table/table.ts";
import { Zone } from "../time/zone.ts";
import { dropDuplicates } from "./drop-duplicates.ts";
import { type Filters, nameConditions, periodConditions } from "./filters.ts";
import { findLogs } from "./find-logs.ts";
import type { Input } from "./input.ts";
import { loadParquet } from "./load-parquet.ts";
import { type LogFile, totalBytes } from "./log-file.ts";
import { TextLoader, THREADED_BYTES } from "./text-loader.ts";

export interface LoadOptions extends Filters {
  /** The zone of dates, and of times that name none. This machine's by default. */
  tz?: string;
  /** Keep every record's text. The figures need none of it. */
  withText?: boolean;
  onWarning?: (message: string) => void;
  /** `total` is 0 when the size is not known, as on a pipe. */
  onProgress?: (bytes: number, total: number) => void;
  /** Called before the load when all the files are known to be small. */
  onSmallInput?: () => void;
}

export interface Logs {
  store: LogStore;
  input: Input;
}

/** The one way in: every command and the library read logs through here. The caller closes `store`. */
export async function loadLogs(patterns: readonly string[], options: LoadOptions = {}): Promise<Logs> {
  const { onWarning = () => {} } = options;
  const zone = new Zone(options.tz);
  const period = periodConditions(options, zone);
  const files = await findLogs(patterns, process.env);
  if (isSmall(files)) options.onSmallInput?.();
  const store = new LogStore(zone, options.withText ?? false);
  try {
    await loadFiles(store, files, options.onProgress);
    const duplicates = await dropDuplicates(store);
    store.counted = [...period, ...nameConditions(options, store, onWarning)].join(" AND ") || "true";
    const input = await countInput(store, files, duplicates);
    checkUsable(files, store.size, onWarning);
    return { store, input };
  } catch (error) {
    await store.ready;
    store.close();
    throw error;
  }
}

/** The size of a pipe is not known, and that of a gzipped file says little. */
function isSmall(files: LogFile[]): boolean {
  const plain = files.every(({ path, bytes }) => bytes > 0 && path.endsWith(".jsonl"));
  return plain && totalBytes(files) <= THREADED_BYTES;
}

async function loadFiles(store: LogStore, files: LogFile[], onProgress: LoadOptions["onProgress"]): Promise<void> {
  const total = totalBytes(files);
  let read = 0;
  const textLoader = new TextLoader(store, (count) => {
    read += count;
    onProgress?.(read, total);
  });
  try {
    for (const run of runsOfOneKind(files)) {
      if (run[0].format === "parquet") await store.ready.then(() => loadParquet(store, run));
      else await textLoader.load(run);
    }
    await store.ready;
  } finally {
    textLoader.stop();
  }
}

/** Neighbours of one kind load together, which keeps the order of the input and is far quicker than one by one. */
function runsOfOneKind(files: LogFile[]): [LogFile, ...LogFile[]][] {
  const isParquet = (file: LogFile): boolean => file.format === "parquet";
  const runs: [LogFile, ...LogFile[]][] = [];
  for (const file of files) {
    const run = runs.at(-1);
    if (run && isParquet(run[0]) === isParquet(file)) run.push(file);
    else runs.push([file]);
  }
  return runs;
}

async function countInput(store: LogStore, files: LogFile[], duplicates: number): Promise<Input> {
  const rows = await store.database.rows<{ file: number; kept: number; counted: number }>(
    `SELECT file, count(*)::DOUBLE AS kept, count(*) FILTER (${store.counted})::DOUBLE AS counted FROM entries GROUP BY file`,
  );
  for (const { file, kept, counted } of rows) {
    (files[file] as LogFile).records = counted;
    store.size += kept;
  }
  const sum = (field: "records" | "damaged" | "ignored"): number =>
    files.reduce((total, file) => total + file[field], 0);
  return {
    records: sum("records"),
    duplicates,
    damaged: sum("damaged"),
    filtered: store.size - sum("records"),
    ignored: sum("ignored"),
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
      file.whyEmpty ??
      `line ${damage?.line}: ${damage?.reason}. A log is UTF-8 text with one JSON object on each line (from an array: jq -c '.[]')`;
    const message = `${file.path} holds no usable record: ${cause}.`;
    if (records === 0 || (file.named && !file.whyEmpty)) throw new InputError(message);
    // The report reads a labels file wherever it finds one.
    if (file.format !== "labels") warn(message);
  }
}
