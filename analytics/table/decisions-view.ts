import { BAR_NAMES } from "../../hook/checks/thresholds.ts";
import {
  DETAIL_TEXTS,
  NUMBERS,
  POLICY_INPUTS,
  PROFILE_FLAGS,
  PROFILE_TEXTS,
  SIGNAL_COLUMNS,
  SIGNALS_BY_CHECK,
} from "./fields.ts";
import { createLookup } from "./lookup-table.ts";
import { quoteName, quoteText } from "./sql-text.ts";
import type { LogStore } from "./table.ts";

const typed = (names: readonly string[], type: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, type]));

const PROFILE_TYPES = {
  ...typed(PROFILE_TEXTS, "VARCHAR"),
  ...typed(PROFILE_FLAGS, "BOOLEAN"),
  firm: "VARCHAR[]",
  policy: Object.fromEntries(
    Object.entries(POLICY_INPUTS).map(([name, type]) => [name, type === "string" ? "VARCHAR" : "BOOLEAN"]),
  ),
  thresholds: typed(BAR_NAMES, "DOUBLE"),
};

const DETAIL_TYPES = { ...typed(DETAIL_TEXTS, "VARCHAR"), reasons: "VARCHAR[]", other_signals: "MAP(VARCHAR, DOUBLE)" };

/** SQL for an entry's `details` as a struct. */
export const DETAIL = `from_json(details, ${quoteText(JSON.stringify(DETAIL_TYPES))})`;

/** SQL for a number of `entries`, which is NaN there when it is absent. */
export const orNull = (column: string): string => `nullif(entries.${column}, 'NaN'::DOUBLE)`;

/** SQL for a TIMESTAMP in UTC, spelled as the hook writes it. */
export const isoTime = (timestamp: string): string => `strftime(${timestamp}, '%Y-%m-%dT%H:%M:%S.%gZ')`;

const SIGNAL_FIELDS = [...SIGNALS_BY_CHECK].flatMap(([check, names]) =>
  names.map(
    (name, slot) =>
      `${quoteName(name)} := CASE WHEN profiles."check" = '${check}' THEN ${orNull(SIGNAL_COLUMNS[slot] as string)} END`,
  ),
);

const COLUMNS = [
  "entries.id",
  `epoch_ms(${orNull("ts")}::BIGINT) AS ts`,
  "sessions.session_id",
  ...Object.keys(PROFILE_TYPES).map((name) => `profiles.${quoteName(name)}`),
  `CASE WHEN profiles.scored THEN struct_pack(${SIGNAL_FIELDS.join(", ")}) END AS signals`,
  ...NUMBERS.map((name) => `${orNull(name)} AS ${name}`),
  "entries.fingerprint",
  "entries.trip_id",
  ...Object.keys(DETAIL_TYPES).map((name) => `entries.detail.${name}`),
];

const COUNTS = NUMBERS.filter((name) => name !== "latency_ms");

/** The columns of `decisions`, from `records`. Other engines read a time with no zone as a local one. */
export const DECISIONS_COLUMNS = `* EXCLUDE (position, profile) REPLACE (
  make_timestamptz(epoch_us(ts)) AS ts, ${COUNTS.map((name) => `TRY_CAST(${name} AS BIGINT) AS ${name}`).join(", ")})`;

/** The documented table in the order of the input. */
export const DECISIONS_IN_ORDER = `SELECT ${DECISIONS_COLUMNS} FROM records ORDER BY position`;

/**
 * Creates `decisions`, the documented table of the counted records, and `records`, which adds each one's
 * `position` in the input and the code of its `profile`. Neither promises an order: sort by `position`.
 */
export async function createDecisionsView(store: LogStore): Promise<void> {
  const { database } = store;
  await createLookup(database, "profiles", { code: "INTEGER", scored: "BOOLEAN", ...PROFILE_TYPES }, store.profiles);
  const sessions = store.sessions.values.map((session_id, code) => ({ code, session_id }));
  await createLookup(database, "sessions", { code: "INTEGER", session_id: "VARCHAR" }, sessions);
  await database.run(`
    CREATE OR REPLACE VIEW records AS
    SELECT entries.position, entries.profile, ${COLUMNS.join(", ")}
    FROM (SELECT *, ${DETAIL} AS detail FROM entries WHERE ${store.counted}) AS entries
    LEFT JOIN profiles ON profiles.code = entries.profile
    LEFT JOIN sessions ON sessions.code = entries.session;
    CREATE OR REPLACE VIEW decisions AS SELECT ${DECISIONS_COLUMNS} FROM records`);
}
