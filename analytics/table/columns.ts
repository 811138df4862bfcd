import { POLICY_INPUTS } from "../../hook/checks/policy-inputs.ts";
import { THRESHOLD_NAMES } from "../../hook/checks/thresholds.ts";
import { FIELD_LIST, type FieldName, type FieldType } from "../../hook/log/fields.ts";
import { SIGNALS } from "../../hook/vocabulary.ts";
import { quoteName, recordKey, type SqlType } from "./sql-text.ts";

export type Members = Record<string, "VARCHAR" | "BOOLEAN" | "DOUBLE">;

const doubles = (names: readonly string[]): Members => Object.fromEntries(names.map((name) => [name, "DOUBLE"]));

export const SIGNALS_BY_CHECK: ReadonlyMap<unknown, readonly string[]> = new Map(Object.entries(SIGNALS));

/** A record fills only its own check's signals, so the checks share these columns, each in its own order. */
export const SIGNAL_SLOTS = Array.from(
  { length: Math.max(...Array.from(SIGNALS_BY_CHECK.values(), (names) => names.length)) },
  (_, slot) => `signal_${slot}`,
);

/** SQL for a signal in records that are known to be of its check. It is several times quicker than `signals.name`. */
export function signalOf(check: string, name: string): string {
  return SIGNAL_SLOTS[SIGNALS_BY_CHECK.get(check)?.indexOf(name) ?? -1] as string;
}

export const SQL_TYPES = {
  name: "VARCHAR",
  names: "VARCHAR[]",
  key: "VARCHAR",
  text: "VARCHAR",
  flag: "BOOLEAN",
  count: "BIGINT",
  number: "DOUBLE",
  time: "TIMESTAMPTZ",
  policy: Object.fromEntries(
    Object.entries(POLICY_INPUTS).map(([name, input]) => [name, input === "flag" ? "BOOLEAN" : "VARCHAR"]),
  ) as Members,
  thresholds: doubles(THRESHOLD_NAMES),
  signals: doubles([...SIGNALS_BY_CHECK.values()].flat()),
  otherSignals: "MAP(VARCHAR, DOUBLE)",
} satisfies Record<FieldType, SqlType>;

export function fieldsOf(...types: FieldType[]): FieldName[] {
  return FIELD_LIST.flatMap(([name, { type }]) => (types.includes(type) ? name : []));
}

/** The columns that docs/data.md describes, which are all that `sql` and `export` show. */
export const DOCUMENTED_COLUMNS = FIELD_LIST.map(([name]) => quoteName(name)).join(", ");

/** A record's `position` is its file's index times this, plus its place in that file. */
export const FILE_SPAN = 2 ** 32;

/** A keyed id is this and 24 hex digits, which `recordKey` takes as it is. No other id starts so. */
export const KEYED_ID = "d-";

/** What a load needs to know of every id. The cache stores it, and so need not read the ids. */
export const ID_COLUMNS = `hash(${recordKey("id")}) AS id_hash, starts_with(id, '${KEYED_ID}') AS has_keyed_id`;

/** Equal for the records that ran under the same settings. */
export const SETTINGS_HASH = "hash(policy, thresholds) AS settings_hash";

/** macOS spells an accent in a file's name as two characters, and keyboards as one. */
export function cleanName(name: string): string {
  return name.toWellFormed().normalize();
}
