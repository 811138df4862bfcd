import { resolve } from "node:path";
import { InputError } from "../errors.ts";
import type { Database } from "../table/database.ts";
import { quoteName, quoteText } from "../table/sql-text.ts";
import type { LogFile } from "./log-file.ts";

/** Stands in each file's metadata. It rises only when a column changes its meaning, not when one is added. */
export const PARQUET_VERSION = { key: "jev_report_version", value: 1 };

/** A part of a partitioned export holds its exact source here, since a folder's name cannot hold every text. */
export const PARTITION_ORIGIN = "origin_name";

/** Files are known by their columns, so that an export which another engine has filtered still loads. */
const REQUIRED = ["id", "ts", "check", "decision", "signals"];

/** Which columns some Parquet files have. An older release wrote fewer, and a newer one may write more. */
export class ParquetLayout {
  private constructor(
    readonly files: readonly LogFile[],
    private readonly leaves: ReadonlyMap<string, { filled: boolean; everywhere: boolean }>,
  ) {}

  /** Leaves out the files that turned up in a folder and are no export. One that the user named is an error. */
  static async read(database: Database, candidates: readonly LogFile[]): Promise<ParquetLayout> {
    // Each file is opened six times, and a partitioned export has thousands.
    await database.run("SET parquet_metadata_cache = true");
    await refuseNewer(database, candidates);
    const files = await exportsAmong(database, candidates);
    if (files.length === 0) return new ParquetLayout(files, new Map());
    // A list's statistics count an empty list as absent, so lists and maps are always read.
    const leaves = await database.rows<{ path: string; filled: boolean; everywhere: boolean }>(`
      SELECT regexp_replace(path_in_schema, ', (list|key_value), .*', '') AS path,
             bool_or(path <> path_in_schema OR stats_null_count IS DISTINCT FROM num_values) AS filled,
             count(DISTINCT file_name) = ${new Set(files.map(({ path }) => resolve(path))).size} AS everywhere
      FROM parquet_metadata(${pathList(files)}) GROUP BY path`);
    return new ParquetLayout(files, new Map(leaves.map((leaf) => [leaf.path, leaf])));
  }

  /** SQL for all the files' rows. */
  get table(): string {
    const differ = [...this.leaves.values()].some(({ everywhere }) => !everywhere);
    return `read_parquet(${pathList(this.files)}, hive_partitioning = false, union_by_name = ${differ})`;
  }

  /** SQL for a column or a struct's field. There is none when no row has a value, which saves reading it. */
  column(...path: string[]): string | undefined {
    return this.leaves.get(path.join(", "))?.filled ? ["source_rows", ...path].map(quoteName).join(".") : undefined;
  }

  isEverywhere(...path: string[]): boolean {
    return this.leaves.get(path.join(", "))?.everywhere ?? false;
  }
}

/** DuckDB takes every path as a pattern. */
function pathList(files: readonly LogFile[]): string {
  return `[${files.map((file) => quoteText(resolve(file.path).replace(/[*?[]/g, "[$&]"))).join(", ")}]`;
}

async function refuseNewer(database: Database, files: readonly LogFile[]): Promise<void> {
  const [newer] = await database.rows<{ path: string; version: number }>(`
    SELECT file_name AS path, TRY_CAST(value::VARCHAR AS INTEGER) AS version FROM parquet_kv_metadata(${pathList(files)})
    WHERE key = '${PARQUET_VERSION.key}' AND version > ${PARQUET_VERSION.value} LIMIT 1`);
  if (!newer) return;
  throw new InputError(
    `${newer.path} has table version ${newer.version}, and this release reads version ${PARQUET_VERSION.value}. Upgrade jev-report.`,
  );
}

async function exportsAmong(database: Database, files: readonly LogFile[]): Promise<LogFile[]> {
  const schemas = await database.rows<{ path: string; names: string[] }>(`
    SELECT file_name AS path, list(name) FILTER (name IN (${REQUIRED.map(quoteText).join(", ")})) AS names
    FROM parquet_schema(${pathList(files)}) GROUP BY path`);
  const namesByPath = new Map(schemas.map(({ path, names }) => [resolve(path), names]));
  return files.filter((file) => {
    const missing = REQUIRED.filter((name) => !namesByPath.get(resolve(file.path))?.includes(name));
    if (missing.length === 0) return true;
    file.whyEmpty = `it is a Parquet file, but not from "jev-report export": it has no column ${missing.join(", ")}`;
    if (file.named) throw new InputError(`${file.path} holds no usable record: ${file.whyEmpty}.`);
    file.ignored = 1;
    return false;
  });
}
