import { resolve } from "node:path";
import { FIELD_LIST, type FieldName, type FieldType } from "../../hook/log/fields.ts";
import { InputError } from "../errors.ts";
import type { LogFile } from "../load/log-file.ts";
import { ID_COLUMNS, SETTINGS_HASH, SIGNAL_SLOTS, SIGNALS_BY_CHECK, SQL_TYPES } from "./columns.ts";
import type { Database } from "./database.ts";
import { pathList, positionIn } from "./parquet-files.ts";
import { quoteName, quoteText } from "./sql-text.ts";

/** Stands in each file's metadata. It rises only when a column changes its meaning, not when one is added. */
export const PARQUET_VERSION = { key: "jev_report_version", value: 1 };

/** A part of a partitioned export holds its exact source here, since a folder's name cannot hold every text. */
export const PARTITION_ORIGIN = "origin_name";

/** Files are known by their columns, so that an export which another engine has filtered still loads. */
const REQUIRED = ["id", "ts", "check", "decision", "signals"];

const SLOTS = SIGNAL_SLOTS.map((name, slot) => {
  const signals = [...SIGNALS_BY_CHECK.values()].flatMap((names) => names[slot] ?? []);
  return `coalesce(${signals.map((signal) => `signals.${quoteName(signal)}`).join(", ")}) AS ${name}`;
});

interface Layout {
  path: string;
  /** Of its columns and their members. An older release wrote fewer, and a newer one may write more. */
  names: string[];
  version: number | null;
}

/**
 * Queries for the records in files that `export` wrote, of this release or any other. Nothing is copied, so a fault
 * inside a file shows only when a query reads that part, and the database then names the file.
 */
export async function exportedRecords(database: Database, files: readonly LogFile[]): Promise<string[]> {
  if (files.length === 0) return [];
  // Statements that fail together share one search, whose own failures must not start another.
  let search: Promise<void> | undefined;
  database.diagnose = () => (search ??= nameBrokenFile(database.undiagnosed(), files));
  return queriesFor(database, files);
}

async function nameBrokenFile(database: Database, files: readonly LogFile[]): Promise<void> {
  try {
    for (const query of await queriesFor(database, files)) await database.run(`SELECT max(hash(r)) FROM (${query}) r`);
  } catch (error) {
    if (error instanceof InputError) throw error;
    const [cause] = (error as Error).message.split("\n");
    if (files.length === 1) {
      throw new InputError(`${files[0]?.path} is not a whole Parquet file from "jev-report export": ${cause}`);
    }
    // DuckDB does not always say which file it failed on.
    await nameBrokenFile(database, files.slice(0, files.length >> 1));
    await nameBrokenFile(database, files.slice(files.length >> 1));
  }
}

/** One query for each layout among the files. */
async function queriesFor(database: Database, files: readonly LogFile[]): Promise<string[]> {
  const layouts = await database.rows<Layout>(`
    FROM (SELECT file_name AS path, list(name ORDER BY name) AS names FROM parquet_schema(${pathList(files)}) GROUP BY path)
    LEFT JOIN (
      SELECT file_name AS path, TRY_CAST(value::VARCHAR AS INTEGER) AS version
      FROM parquet_kv_metadata(${pathList(files)}) WHERE key = '${PARQUET_VERSION.key}'
    ) USING (path)`);
  const layoutOf = new Map(layouts.map((layout) => [resolve(layout.path), layout]));
  const alike = new Map<string, { layout: Layout; files: LogFile[] }>();
  for (const file of files) {
    const layout = layoutOf.get(resolve(file.path)) as Layout;
    if (!isExport(file, layout)) continue;
    const key = `${layout.version} ${[...new Set(layout.names)]}`;
    if (!alike.has(key)) alike.set(key, { layout, files: [] });
    alike.get(key)?.files.push(file);
  }
  return Array.from(alike.values(), (group) => queryFor(group.files, group.layout));
}

/** A file that turned up in a folder and is no export is left out. One that the user named is an error. */
function isExport(file: LogFile, { names, version }: Layout): boolean {
  if ((version ?? 0) > PARQUET_VERSION.value) {
    throw new InputError(
      `${file.path} has table version ${version}, and this release reads version ${PARQUET_VERSION.value}. Upgrade jev-report.`,
    );
  }
  const missing = REQUIRED.filter((name) => !names.includes(name));
  if (missing.length === 0) return true;
  file.whyEmpty = `it is a Parquet file, but not from "jev-report export": it has no column ${missing.join(", ")}`;
  if (file.named) throw new InputError(`${file.path} holds no usable record: ${file.whyEmpty}.`);
  file.ignored = 1;
  return false;
}

/** Some engines write NaN for a missing number. */
const finite = (value: string): string => `if(isfinite((${value})::DOUBLE), (${value})::DOUBLE, NULL)`;

function queryFor(files: LogFile[], { names, version }: Layout): string {
  const stored = (...path: string[]): string =>
    path.every((name) => names.includes(name)) ? ["stored", ...path].map(quoteName).join(".") : "NULL";
  // A release that did not know a signal yet put it in `other_signals`.
  const signal = (name: string): string => {
    if (names.includes(name) || !names.includes("other_signals")) return stored("signals", name);
    const [check] = [...SIGNALS_BY_CHECK].find(([, signals]) => signals.includes(name)) ?? [];
    return `CASE WHEN stored."check" = '${check}' THEN stored.other_signals[${quoteText(name)}] END`;
  };
  const column = (name: FieldName, type: FieldType): string => {
    const sqlType = SQL_TYPES[type];
    if (name === "id") return "coalesce(stored.id::VARCHAR, error('a row has no id'))";
    if (name === "origin") {
      return `coalesce(${stored(name)}, ${stored(PARTITION_ORIGIN)}, ${quoteText(files[0]?.source ?? "")})::VARCHAR`;
    }
    // Another engine may have dropped the zone, or filled in what was absent.
    if (version === null && type === "time") return `make_timestamptz(epoch_us(${stored(name)}))`;
    if (version === null && type === "flag") return `nullif(${stored(name)}::BOOLEAN, false)`;
    if (version === null && type === "key") return `nullif(${stored(name)}::VARCHAR, '')`;
    if (version === null && (type === "number" || type === "count")) return `${finite(stored(name))}::${sqlType}`;
    if (version === null && type === "otherSignals") {
      return `map_from_entries(list_filter(map_entries(${stored(name)}::${sqlType}), lambda entry: isfinite(entry.value)))`;
    }
    if (typeof sqlType === "string") return `${stored(name)}::${sqlType}`;
    // A cast matches members by name, and costs nothing where they are the same.
    if (version !== null && Object.keys(sqlType).every((member) => names.includes(member))) {
      const types = Object.entries(sqlType).map(([member, memberType]) => `${quoteName(member)} ${memberType}`);
      return `${stored(name)}::STRUCT(${types.join(", ")})`;
    }
    const members = Object.entries(sqlType).map(([member, memberType]) => {
      const value = type === "signals" ? signal(member) : stored(name, member);
      return { member, sql: memberType === "DOUBLE" ? finite(value) : `(${value})::${memberType}` };
    });
    const struct = `struct_pack(${members.map(({ member, sql }) => `${quoteName(member)} := ${sql}`).join(", ")})`;
    return `CASE WHEN ${members.map(({ sql }) => `${sql} IS NOT NULL`).join(" OR ")} THEN ${struct} END`;
  };
  const columns = FIELD_LIST.map(([name, { type }]) => `${column(name, type)} AS ${quoteName(name)}`);
  return `
    SELECT *, signals IS NOT NULL AS scored, false AS has_digest_id, ${ID_COLUMNS}, ${SETTINGS_HASH}, ${SLOTS.join(", ")} FROM (
      SELECT ${positionIn(files, "file_row_number")} AS position, ${columns.join(", ")}
      FROM read_parquet(${pathList(files)}, hive_partitioning = false) AS stored
    )`;
}
