import type { Signals } from "../../hook/checks/signals.ts";
import { FIELD_LIST, type FieldName, type FieldValues } from "../../hook/log/fields.ts";
import { fieldsOf, SIGNAL_SLOTS, SIGNALS_BY_CHECK } from "./columns.ts";
import { isoTime, momentAt, quoteName, rowsOf, TIME_MS } from "./sql-text.ts";
import type { Table } from "./table.ts";

/** A record as read back. Other tools' logs have checks and decisions of their own, and may have no time. */
export interface StoredRecord extends Omit<FieldValues, "check" | "decision"> {
  id: string;
  check?: string;
  decision?: string;
  origin: string;
  position: number;
}

export const NEWEST_FIRST = "ts DESC NULLS LAST, seq DESC NULLS LAST, position DESC";

/** DuckDB tests a plain list before it decodes a record, but is slow to plan a long one. */
const LONGEST_LIST = 2000;

/** SQL that is true for the records at these positions. */
export function isAt(positions: readonly number[]): string {
  return `position IN ${positions.length > LONGEST_LIST ? rowsOf(positions, "DOUBLE") : `(${positions.join(", ") || "NULL"})`}`;
}

/** A query for the position and time of the latest counted records that meet a condition. */
export const latestPositions = (where: string, count: number): string =>
  `SELECT position, ${TIME_MS} AS time FROM decisions WHERE ${where} ORDER BY ${NEWEST_FIRST} LIMIT ${count}`;

/** The latest counted records that meet a condition, newest first. */
export async function latestRecords(
  table: Table,
  where: string,
  count: number,
  fields?: FieldName[],
): Promise<StoredRecord[]> {
  // Finding them takes few columns. Their times then spare Parquet files from being read whole.
  const found = await table.database.rows<{ position: number; time: number | null }>(latestPositions(where, count));
  const oldest = found.at(-1)?.time;
  if (oldest === undefined) return [];
  const isRecent = oldest === null ? "true" : `ts >= ${momentAt(oldest)}`;
  return recordsWhere(table, `${isRecent} AND ${isAt(found.map(({ position }) => position))}`, fields);
}

/** The counted records that meet a condition, newest first. Many are quicker to read with only the `fields` in use. */
export async function recordsWhere(
  { database }: Table,
  where: string,
  fields = FIELD_LIST.map(([name]) => name),
): Promise<StoredRecord[]> {
  const times = fieldsOf("time");
  const columns = [...new Set<FieldName>([...fields, "check"])].map((name) =>
    name === "signals" ? SCORES : times.includes(name) ? `${isoTime(name)} AS ${name}` : quoteName(name),
  );
  const rows = await database.rows<Scored>(
    `SELECT position, ${columns.join(", ")} FROM (FROM decisions WHERE ${where} ORDER BY ${NEWEST_FIRST})`,
  );
  return rows.map((row) => withoutNulls({ ...row, signals: row.signals ? named(row.check, row.signals) : null }));
}

/** The signals of the counted calls that meet a condition, each with its `key`, which is SQL. */
export async function gateSignals<Key = string>(
  { database }: Table,
  where: string,
  key: string,
): Promise<[Key, Signals][]> {
  const rows = await database.rows<Scored & { key: Key }>(
    `SELECT ${key} AS key, ${SCORES} FROM decisions WHERE ${where}`,
  );
  return rows.map(({ key, signals }) => [key, named("gate", signals ?? [])]);
}

/** The struct `signals` has a member for each signal of every check, and so is slow to build and to hand over. */
const SCORES = `if(scored, [${SIGNAL_SLOTS.join(", ")}], NULL) AS signals`;

interface Scored {
  check?: string;
  signals?: (number | null)[] | null;
}

function named(check: string | undefined, scores: (number | null)[]): Signals {
  const signals: Record<string, number> = {};
  for (const [slot, name] of (SIGNALS_BY_CHECK.get(check) ?? []).entries()) {
    if (typeof scores[slot] === "number") signals[name] = scores[slot];
  }
  return signals;
}

/** `settings` is a record's `settings_hash` as text, and `position` its place. */
export interface WithSettings extends Pick<StoredRecord, "policy" | "thresholds" | "position"> {
  settings: string;
}

/** The rows of a query that gives `settings` and `position`, with those settings. They are slow to read for every record. */
export async function groupsWithSettings<Row>({ database }: Table, query: string): Promise<(Row & WithSettings)[]> {
  const rows = await database.rows<WithSettings>(query);
  if (rows.length === 0) return [];
  const examples = new Map(rows.map(({ settings, position }) => [settings, position]));
  const found = await database.rows<WithSettings>(
    `SELECT settings_hash::VARCHAR AS settings, policy, thresholds FROM records WHERE ${isAt([...examples.values()])}`,
  );
  const logged = new Map(found.map((row) => [row.settings, withoutNulls<WithSettings>(row)]));
  return rows.map((row) => Object.assign(withoutNulls<Row & WithSettings>(row), logged.get(row.settings)));
}

/** A row as a record: what is NULL in SQL is absent. */
function withoutNulls<Result>(row: object): Result {
  const present = Object.entries(row).filter(([, value]) => value !== null);
  const isStruct = (value: unknown): value is object => typeof value === "object" && !Array.isArray(value);
  return Object.fromEntries(
    present.map(([name, value]) => [name, isStruct(value) ? withoutNulls(value) : value]),
  ) as Result;
}
