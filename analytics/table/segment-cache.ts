import { createHash } from "node:crypto";
import {
  chmodSync,
  existsSync,
  lstatSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import bindings from "@duckdb/node-bindings";
import { withFile } from "../../hook/files.ts";
import { unlessItFails } from "../../hook/unless-it-fails.ts";
import manifest from "../../plugin/package.json" with { type: "json" };
import { isSegment } from "../load/find-logs.ts";
import type { LogFile } from "../load/log-file.ts";
import { FILE_SPAN, fieldsOf } from "./columns.ts";
import type { Database } from "./database.ts";
import { decoded, fromJson, parsed, SHARED_TYPES } from "./encoding.ts";
import { AS_PARQUET, type ParquetFile, pathList, positionIn } from "./parquet-files.ts";
import { quoteText } from "./sql-text.ts";

/** Hidden, so that a search for logs passes over it. */
const FOLDER = ".cache";
const CACHE_FILE = /^(decisions\..+)\.[0-9a-f]+\.parquet$/;

/** Every query opens every cache file. Among this many, a segment under this size is quicker to parse. */
const MANY_SEGMENTS = 200;
const SMALL_BYTES = 2 ** 16;

/** As JSON each is one column with a few values, where a struct would be dozens. */
const SETTINGS = fieldsOf("policy", "thresholds");

/** All that decides what a cache file holds, apart from its segment. */
const WRITER = JSON.stringify([manifest.version, bindings.library_version(), decoded(parsed()), SHARED_TYPES]);

/**
 * Keeps each rotated segment of the user's own log as Parquet, with the account of its lines. A file's name ends in a
 * digest of its bytes and of the segment's state, so one that is stale, damaged or foreign is simply not found.
 */
export class SegmentCache {
  private readonly found = new Map<LogFile, ParquetFile>();
  /** The segments to save, each with its state from before it was read. */
  private readonly wanted = new Map<LogFile, string>();

  constructor(files: readonly LogFile[], dataDirectories: readonly string[]) {
    for (const directory of new Set(dataDirectories.map((path) => resolve(path)))) {
      const own = files.filter(({ path }) => dirname(resolve(path)) === directory && isSegment(path));
      const segments = own.filter(({ bytes }) => bytes > (own.length > MANY_SEGMENTS ? SMALL_BYTES : 0));
      // No fault of the cache is the user's concern: without it, the segments are parsed.
      unlessItFails(() => this.look(directory, segments));
    }
  }

  has(file: LogFile): boolean {
    return this.found.has(file);
  }

  /** Such a file must be parsed with all its text. */
  wants(file: LogFile): boolean {
    return this.wanted.has(file);
  }

  /** Fills in the account of each segment that it has, and gives queries for their records. */
  async read(database: Database): Promise<string[]> {
    const cached = [...this.found.values()];
    if (cached.length === 0) return [];
    const rows = await database.rows<{ path: string; account: string }>(
      `SELECT file_name AS path, decode(value) AS account FROM parquet_kv_metadata(${pathList(cached)})`,
    );
    const accounts = new Map(rows.map(({ path, account }) => [resolve(path), account]));
    for (const [file, { path }] of this.found) Object.assign(file, JSON.parse(accounts.get(path) as string));
    return [
      `SELECT * REPLACE (${positionIn(cached, "position")} AS position, ${SETTINGS.map(fromJson).join(", ")})
       FROM read_parquet(${pathList(cached)}, hive_partitioning = false)`,
    ];
  }

  /** Saves the wanted segments, once they are parsed. Another tool's lines may depend on `--tz`, so those stay out. */
  async save(database: Database): Promise<void> {
    const segments = [...this.wanted].filter(([{ format, loaded }]) => format === "jev" && loaded > 0);
    if (segments.length === 0) return;
    const asJson = SETTINGS.map((name) => `to_json(${name})::VARCHAR AS ${name}`);
    await database.run(`CREATE TABLE cached_kinds AS SELECT * REPLACE (${asJson.join(", ")}) FROM kinds`);
    const queue = segments.values();
    const work = async (): Promise<void> => {
      for (const [file, state] of queue) await saveSegment(database, file, state);
    };
    // Threads that share so small a file double the work, so each takes files of its own.
    const [threads] = await database.values<number>("SELECT current_setting('threads')");
    await database.run("SET threads = 1");
    await Promise.all([work(), work(), work()]);
    await database.run(`SET threads = ${threads}`);
  }

  private look(directory: string, segments: LogFile[]): void {
    const folder = join(directory, FOLDER);
    // What a link leads to is not ours to fill, clear or make private.
    if (lstatSync(folder, { throwIfNoEntry: false })?.isSymbolicLink()) return;
    const byName = new Map(segments.map((file) => [basename(file.path), file]));
    for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
      const [path, segment] = [join(folder, entry.name), CACHE_FILE.exec(entry.name)?.[1]];
      if (segment === undefined) continue;
      const file = byName.get(segment);
      if (file && entry.isFile() && path === unlessItFails(() => cachePath(file, stateOf(file), path))) {
        this.found.set(file, { path, index: file.index });
      } else if (file || !existsSync(join(directory, segment))) unlessItFails(() => rmSync(path));
    }
    const missing = segments.filter((file) => !this.has(file));
    if (missing.length === 0) return;
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    chmodSync(folder, 0o700);
    for (const file of missing) this.wanted.set(file, stateOf(file));
  }
}

async function saveSegment(database: Database, file: LogFile, state: string): Promise<void> {
  const { format, loaded, damaged, damage, ignored } = file;
  const account = quoteText(JSON.stringify({ format, loaded, damaged, damage, ignored }));
  const start = file.index * FILE_SPAN;
  const draft = pathFor(file, String(process.pid));
  try {
    await database.copy(
      `SELECT * REPLACE ((position - ${start})::INTEGER AS position) FROM (${parsed("cached_kinds")})
       WHERE position BETWEEN ${start} AND ${start + loaded - 1}`,
      draft,
      `${AS_PARQUET}, KV_METADATA {account: ${account}}`,
    );
    chmodSync(draft, 0o600);
    renameSync(draft, cachePath(file, state, draft));
  } catch {
    // The disk is full or read-only. The next run parses the segment again.
    unlessItFails(() => rmSync(draft, { force: true }));
  }
}

/** An edit can leave a file's size and modification time as they were, but not its change time. */
function stateOf({ path, source }: LogFile): string {
  const { size, ino, mtimeMs, ctimeMs } = statSync(path);
  return JSON.stringify([source, size, ino, mtimeMs, ctimeMs]);
}

/** Fresh memory for each file would cost as much as the digest does. */
const block = Buffer.allocUnsafeSlow(2 ** 18);

/** Where the bytes at `content` belong if they are this segment's cache. */
function cachePath(file: LogFile, state: string, content: string): string {
  const digest = createHash("sha1").update(WRITER).update(state);
  withFile(openSync(content, "r"), (descriptor) => {
    for (let size = readSync(descriptor, block); size > 0; size = readSync(descriptor, block))
      digest.update(block.subarray(0, size));
  });
  return pathFor(file, digest.digest("hex"));
}

const pathFor = ({ path }: LogFile, mark: string): string =>
  resolve(dirname(path), FOLDER, `${basename(path)}.${mark}.parquet`);
