import { FIELDS, type FieldName } from "../../hook/log/fields.ts";
import { fieldsOf, ID_COLUMNS, SIGNAL_SLOTS, SIGNALS_BY_CHECK, SQL_TYPES } from "./columns.ts";
import { momentAt, quoteName, quoteText } from "./sql-text.ts";

/**
 * How parsed lines are stored. Handing DuckDB every field of every record would cost more than parsing does, so what
 * many records share is stored once: their *place* (session, source and project) and their *kind* (the other names,
 * the flags and the settings). A row of `encoded` holds the codes of these two, and the record's own values.
 */

const PLACE_FIELDS: FieldName[] = ["session_id", "origin", "project"];

const outsidePlace = (name: FieldName): boolean => !PLACE_FIELDS.includes(name);

export const KIND_FIELDS = fieldsOf("name", "names", "flag", "policy", "thresholds").filter(outsidePlace);

export const CODE_COLUMNS = ["kind", "place"] as const;
export const NUMBER_COLUMNS = ["position", ...fieldsOf("time", "count", "number"), ...SIGNAL_SLOTS];
export const TEXT_COLUMNS = fieldsOf("key", "text", "otherSignals").filter(outsidePlace);

/** DuckDB takes rows in groups of this many. */
export const GROUP_ROWS = 2048;

/** Up to `GROUP_ROWS` rows of `encoded`, column by column. An absent number is NaN. */
export interface RowGroup {
  rows: number;
  codes: Int32Array<ArrayBuffer>[];
  numbers: Float64Array<ArrayBuffer>[];
  texts: PackedTexts[];
}

/** A column of text in one piece. Handing over each string alone would cost a fifth of the load. */
export interface PackedTexts {
  /** Most rows lack most texts, so these are the rows that have one. */
  rows: Uint16Array<ArrayBuffer>;
  /** Where the text of each of those ends in `bytes`, and the next begins. */
  ends: Uint32Array<ArrayBuffer>;
  bytes: Uint8Array<ArrayBuffer>;
}

/** An encoder's codes are its own. They count up through the kinds and places that it has handed over, as JSON. */
export interface EncodedRows {
  groups: RowGroup[];
  newValues: Record<(typeof CODE_COLUMNS)[number], string[]>;
}

/** Changes the id of the row at this place among some rows, to another of the same length. Every row has one. */
export function changeId({ groups }: EncodedRows, place: number, change: (id: string) => string): void {
  const [{ texts }, row] = [groups[Math.floor(place / GROUP_ROWS)] as RowGroup, place % GROUP_ROWS];
  const { bytes, ends } = texts[TEXT_COLUMNS.indexOf("id")] as PackedTexts;
  const id = Buffer.from(bytes.buffer).subarray(ends[row - 1], ends[row]);
  id.write(change(id.toString()));
}

const typesOf = (names: FieldName[]) => Object.fromEntries(names.map((name) => [name, SQL_TYPES[FIELDS[name].type]]));

export const SHARED_TYPES = {
  kind: { ...typesOf(KIND_FIELDS), scored: "BOOLEAN", has_digest_id: "BOOLEAN" },
  place: typesOf(PLACE_FIELDS),
};

/** A query for the parsed records, with their own values as they are stored. `kinds` may be a query over that table. */
export const parsed = (kinds = "kinds"): string => `
  SELECT * EXCLUDE (${CODE_COLUMNS.join(", ")}) REPLACE (${fieldsOf("time")
    .map((name) => `${momentAt(name)} AS ${name}`)
    .join(", ")}), ${ID_COLUMNS}
  FROM encoded JOIN ${kinds} USING (kind) JOIN places USING (place)`;

// DuckDB unites the members of these structs, in this order.
const SIGNALS = Array.from(SIGNALS_BY_CHECK, ([check, names]) => {
  const members = names.map((name, slot) => `${quoteName(name)} := ${SIGNAL_SLOTS[slot]}`);
  return `WHEN scored AND "check" = '${check}' THEN struct_pack(${members.join(", ")})`;
});

/** SQL that turns a field from JSON text back into its own type. */
export const fromJson = (name: FieldName): string =>
  `from_json(${name}, ${quoteText(JSON.stringify(SQL_TYPES[FIELDS[name].type]))}) AS ${name}`;

/** Gives a query like `parsed` the columns of `records`. */
export function decoded(query: string): string {
  const counts = fieldsOf("count").map((name) => `TRY_CAST(${quoteName(name)} AS BIGINT) AS ${quoteName(name)}`);
  return `SELECT * REPLACE (${counts.join(", ")}, ${fromJson("other_signals")}), CASE ${SIGNALS.join(" ")} END AS signals FROM (${query})`;
}
