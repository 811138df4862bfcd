import { BAR_NAMES } from "../../hook/policy/bars.ts";
import {
  DETAIL_TEXTS,
  NUMBERS,
  POLICY_INPUTS,
  PROFILE_FLAGS,
  PROFILE_TEXTS,
  SIGNAL_COLUMNS,
  SIGNALS_BY_CHECK,
} from "./fields.ts";
import type { LogStore } from "./log-store.ts";
import { quoteName, quoteText } from "./sql-text.ts";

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

export const PROFILE_COLUMNS = Object.keys(PROFILE_TYPES);
export const DETAIL_COLUMNS = Object.keys(DETAIL_TYPES);

const orNull = (column: string): string => `nullif(entries.${column}, 'NaN'::DOUBLE)`;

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
  ...PROFILE_COLUMNS.map((name) => `profiles.${quoteName(name)}`),
  `CASE WHEN profiles.scored THEN struct_pack(${SIGNAL_FIELDS.join(", ")}) END AS signals`,
  ...NUMBERS.map((name) => `${orNull(name)} AS ${name}`),
  "entries.fingerprint",
  "entries.trip_id",
  ...DETAIL_COLUMNS.map((name) => `entries.detail.${name}`),
];

/**
 * Creates `decisions`, the documented table of the counted records, and `records`, which adds each one's
 * `position` in the input and the code of its `profile`. Neither promises an order: sort by `position`.
 */
export async function createDecisionsView(store: LogStore): Promise<void> {
  const { database } = store;
  const profileShape = JSON.stringify([{ code: "INTEGER", scored: "BOOLEAN", ...PROFILE_TYPES }]);
  await database.run(
    `CREATE OR REPLACE TABLE profiles AS SELECT unnest(from_json($1, ${quoteText(profileShape)}), max_depth := 2)`,
    [JSON.stringify(store.profiles)],
  );
  await database.run(
    `CREATE OR REPLACE TABLE sessions AS
     SELECT generate_subscripts(ids, 1) - 1 AS code, unnest(ids) AS session_id
     FROM (SELECT from_json($1, '["VARCHAR"]') AS ids)`,
    [JSON.stringify(store.sessions.values)],
  );
  await database.run(`
    CREATE OR REPLACE VIEW records AS
    SELECT entries.position, entries.profile, ${COLUMNS.join(", ")}
    FROM (
      SELECT *, from_json(details, ${quoteText(JSON.stringify(DETAIL_TYPES))}) AS detail
      FROM entries WHERE ${store.counted}
    ) AS entries
    LEFT JOIN profiles ON profiles.code = entries.profile
    LEFT JOIN sessions ON sessions.code = entries.session;
    CREATE OR REPLACE VIEW decisions AS SELECT * EXCLUDE (position, profile) FROM records`);
}
