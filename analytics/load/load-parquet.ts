import { BAR_NAMES } from "../../hook/checks/thresholds.ts";
import { InputError } from "../errors.ts";
import * as fields from "../table/fields.ts";
import { createLookup } from "../table/lookup-table.ts";
import { traitsOf } from "../table/profile.ts";
import { quoteText } from "../table/sql-text.ts";
import type { LogStore } from "../table/table.ts";
import type { LogFile } from "./log-file.ts";
import { PARTITION_ORIGIN, ParquetLayout } from "./parquet-layout.ts";

const PROFILE_PATHS = [
  ...[...fields.PROFILE_TEXTS, PARTITION_ORIGIN, ...fields.PROFILE_FLAGS, "firm"].map((name) => [name]),
  ...Object.keys(fields.POLICY_INPUTS).map((name) => ["policy", name]),
  ...BAR_NAMES.map((name) => ["thresholds", name]),
] as [name: string, member?: string][];

const ALL_DETAILS = [...fields.DETAIL_TEXTS, "reasons", "other_signals"];

/** What the report and `status` show of a record that carries an agent's reason or an error. */
const SHOWN_DETAILS = ["subject", "affirmation", "error"];

/** Loads files that `export` wrote, of this release or any other. */
export async function loadParquet(store: LogStore, files: readonly LogFile[]): Promise<void> {
  try {
    const layout = await ParquetLayout.read(store.database, files);
    if (layout.column("decision") ?? layout.column("id")) await append(store, layout);
  } catch (error) {
    if (error instanceof InputError) throw error;
    // DuckDB does not always say which file it failed on. Nothing was appended, so each half can be tried alone.
    if (files.length > 1) {
      const half = files.length >> 1;
      await loadParquet(store, files.slice(0, half));
      return loadParquet(store, files.slice(half));
    }
    const [cause] = (error as Error).message.split("\n");
    throw new InputError(`${files[0]?.path} is not a whole Parquet file from "jev-report export": ${cause}`);
  }
}

async function append(store: LogStore, layout: ParquetLayout): Promise<void> {
  const profileKey = await codeProfiles(store, layout);
  const session = `nullif(${layout.column("session_id") ?? "NULL"}::VARCHAR, '')`;
  await codeSessions(store, layout, session);
  const value = (name: string): string => layout.column(name) ?? "NULL";
  const orNaN = (sql: string): string => `coalesce(${sql}::DOUBLE, 'NaN'::DOUBLE)`;
  await store.database.run(`
    INSERT INTO entries
    SELECT file, if(coalesce(${fields.SIGNAL_COLUMNS.join(", ")}) IS NULL, unscored, scored), origin,
           coalesce(parquet_sessions.code, ${fields.NO_SESSION}), file::BIGINT * ${fields.FILE_SPAN} + place,
           ${["ts", ...fields.NUMBERS, ...fields.SIGNAL_COLUMNS].map(orNaN).join(", ")}, id, fingerprint, trip_id, details
    FROM (
      SELECT [${layout.files.map((file) => file.index).join(", ")}][file_index::BIGINT + 1] AS file,
             file_row_number AS place, ${profileKey} AS profile_key, ${session} AS session_key,
             coalesce(${value("id")}, error('a row has no id')) AS id,
             ${layout.column("ts") ? `epoch_ms(${value("ts")})` : "NULL"} AS ts,
             ${[...fields.NUMBERS, "fingerprint", "trip_id"].map((name) => `${value(name)} AS ${name}`).join(", ")},
             ${fields.SIGNAL_COLUMNS.map((name, slot) => `${signalIn(layout, slot)} AS ${name}`).join(", ")},
             ${detailsIn(layout, store.withText)} AS details
      FROM ${layout.table} AS source_rows
    )
    JOIN parquet_profiles ON parquet_profiles.key = profile_key
    LEFT JOIN parquet_sessions ON parquet_sessions.key = session_key;
    DROP TABLE parquet_profiles; DROP TABLE parquet_sessions`);
}

/** Fills `parquet_profiles`, and gives SQL for a row's key in it. Whether a row is scored is left to the second pass. */
async function codeProfiles(store: LogStore, layout: ParquetLayout): Promise<string> {
  const present = PROFILE_PATHS.filter((path) => layout.column(...(path as string[])));
  const columns = present.map((path) => layout.column(...(path as string[])));
  // An empty list and an absent one hash alike.
  const key = `hash(${[...columns, `${layout.column("firm") ?? "NULL"} IS NULL`].join(", ")})`;
  const rows = await store.database.rows<Record<string, unknown>>(`
    SELECT ${[`${key}::VARCHAR AS key`, ...columns.map((sql, place) => `any_value(${sql}) AS value_${place}`)].join(", ")}
    FROM ${layout.table} AS source_rows GROUP BY ${key}`);
  const profiles = rows.map((row) => {
    const record: Record<string, unknown> = {};
    present.forEach(([name, member], place) => {
      const value = row[`value_${place}`];
      record[name] = member ? { ...(record[name] as object), [member]: value } : value;
    });
    record.origin ??= record[PARTITION_ORIGIN];
    const profileIf = (scored: boolean) => store.profileOf(traitsOf(record, layout.files[0]?.source ?? "", scored));
    const { code, originCode } = profileIf(false);
    return { key: row.key, unscored: code, scored: profileIf(true).code, origin: originCode };
  });
  const types = { key: "UBIGINT", unscored: "INTEGER", scored: "INTEGER", origin: "INTEGER" };
  await createLookup(store.database, "parquet_profiles", types, profiles);
  return key;
}

/** Sessions are numbered in the order of their start, so that a range of them lies close together in `entries`. */
async function codeSessions(store: LogStore, layout: ParquetLayout, session: string): Promise<void> {
  const rows = await store.database.rows<{ key: string }>(`
    SELECT ${session} AS key FROM ${layout.table} AS source_rows
    WHERE key IS NOT NULL GROUP BY key ORDER BY min(file_index::BIGINT * ${fields.FILE_SPAN} + file_row_number)`);
  const sessions = rows.map(({ key }) => ({ key, code: store.sessions.code(key) }));
  await createLookup(store.database, "parquet_sessions", { key: "VARCHAR", code: "INTEGER" }, sessions);
}

/** The signal that each check keeps in this slot. A release that did not know it yet put it in `other_signals`. */
function signalIn(layout: ParquetLayout, slot: number): string {
  const others = layout.column("other_signals");
  const cases = [...fields.SIGNALS_BY_CHECK].flatMap(([check, names]) => {
    const name = names[slot];
    if (!name) return [];
    const earlier = others && !layout.isEverywhere("signals", name) ? `${others}[${quoteText(name)}]` : undefined;
    const places = [layout.column("signals", name), earlier].filter(Boolean);
    return places.length > 0 ? [`WHEN source_rows."check" = '${check}' THEN coalesce(${places.join(", ")})`] : [];
  });
  return cases.length > 0 ? `CASE ${cases.join(" ")} END` : "NULL::DOUBLE";
}

function detailsIn(layout: ParquetLayout, withText: boolean): string {
  const members = (withText ? ALL_DETAILS : SHOWN_DETAILS).flatMap((name) =>
    layout.column(name) ? [`${name} := ${layout.column(name)}`] : [],
  );
  if (members.length === 0) return "NULL";
  const details = `to_json(struct_pack(${members.join(", ")}))::VARCHAR`;
  const reason = ["affirmation", "error"].map((name) => layout.column(name) ?? "NULL").join(", ");
  return withText ? details : `if(coalesce(${reason}) IS NULL, NULL, ${details})`;
}
