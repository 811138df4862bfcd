import { FIELD_LIST, FIELDS, type FieldName } from "../../hook/log/fields.ts";
import { LOG_VERSION } from "../../hook/log/record.ts";
import { printable } from "../../hook/printable.ts";
import { fieldsOf, SIGNALS_BY_CHECK, SQL_TYPES, signalOf } from "../table/columns.ts";
import { compression, isoTime, quoteName } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { addTextFunction } from "../table/text-function.ts";

/** The fields that go into each line, each as SQL over `decisions`. NULL leaves one out of a line. */
export type LineContent = Partial<Record<FieldName, string>>;

export const EVERY_FIELD: LineContent = Object.fromEntries(FIELD_LIST.map(([name]) => [name, quoteName(name)]));

/** Jev answers in hundredths, and looking those up is far quicker than printing a double. */
const HUNDREDTHS = `[${Array.from({ length: 301 }, (_, count) => `'${count / 100}'`).join(", ")}]`;

function numberJson(value: string): string {
  const count = `trunc(${value} * 100 + 0.5)`;
  return `CASE WHEN ${value} IS NULL THEN NULL
    WHEN ${value} BETWEEN 0 AND 3 AND ${count} / 100 = ${value} THEN hundredths()[TRY_CAST(${count} AS INTEGER) + 1]
    WHEN ${value} = trunc(${value}) AND abs(${value}) < 1e15 THEN TRY_CAST(${value} AS BIGINT)::VARCHAR ELSE ${value}::VARCHAR END`;
}

/** `concat` passes over NULL, and `||` gives it. So an absent value takes its name and comma with it. */
const member = (name: string, json: string): string => `',"${name}":' || (${json})`;

function json(name: FieldName): string {
  const [value, type] = [quoteName(name), SQL_TYPES[FIELDS[name].type]];
  if (type === SQL_TYPES.time) return `'"' || ${isoTime(value)} || '"'`;
  if (type === SQL_TYPES.number) return numberJson(value);
  // A patch leaves out the members that are NULL.
  return typeof type === "string" ? `to_json(${value})::VARCHAR` : `json_merge_patch('{}', to_json(${value}))::VARCHAR`;
}

const KNOWN_SIGNALS = Array.from(SIGNALS_BY_CHECK, ([check, names]) => {
  const members = names.map((name) => member(name, numberJson(signalOf(check as string, name))));
  return `WHEN scored AND "check" = '${check}' THEN concat(${members.join(", ")})`;
});

/** Few records differ in these fields, so they are spelled once for each combination of values. */
const SHARED = fieldsOf("name", "names", "flag", "policy", "thresholds");

// An empty list or struct may have the hash of an absent one.
const COMBINATION = `hash(settings_hash, ${[
  ...fieldsOf("name", "names", "flag").map(quoteName),
  ...fieldsOf("names", "policy", "thresholds").map((name) => `${name} IS NULL`),
].join(", ")})`;

/** Neighbouring fields of a line that are all shared, or none. `as` is the column for the text of shared ones. */
interface Stretch {
  isShared: boolean;
  names: FieldName[];
  as: string;
}

function stretchesOf(names: FieldName[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const name of names) {
    const [isShared, last] = [SHARED.includes(name), stretches.at(-1)];
    if (last?.isShared === isShared) last.names.push(name);
    else stretches.push({ isShared, names: [name], as: `text_${stretches.length}` });
  }
  return stretches;
}

/** Writes the counted records as a log in our own format, in the order of the input, and gives their number. */
export async function writeLogLines(table: Table, content: LineContent, path: string, gzip: boolean): Promise<number> {
  const { database } = table;
  const { signals, other_signals, ...plain } = content;
  const signalMembers = [
    signals ? `CASE ${KNOWN_SIGNALS.join(" ")} END` : "NULL",
    other_signals ? "',' || nullif((to_json(other_signals)::VARCHAR)[2:-2], '')" : "NULL",
  ];
  const valuesOf = (names: FieldName[]): string[] => names.map((name) => `${content[name]} AS ${quoteName(name)}`);
  const membersOf = (names: FieldName[]): string => names.map((name) => member(name, json(name))).join(", ");
  const stretches = stretchesOf(Object.keys(plain) as FieldName[]);
  const shared = stretches.filter(({ isShared }) => isShared);
  // Each thread holds a whole row group as text until its turn, so many would exhaust the memory limit.
  await database.run(`
    SET threads = 2;
    CREATE MACRO hundredths() AS ${HUNDREDTHS};
    CREATE TABLE spellings AS SELECT combination, ${shared.map(({ names, as }) => `concat(${membersOf(names)}) AS ${as}`).join(", ")}
    FROM (SELECT ${COMBINATION} AS combination, ${shared.flatMap(({ names }) => valuesOf(names)).join(", ")}
          FROM decisions WHERE position IN (SELECT min(position) FROM decisions GROUP BY ${COMBINATION}))`);
  const values = [
    ...stretches.flatMap(({ isShared, names, as }) => (isShared ? as : valuesOf(names))),
    `nullif(concat(${signalMembers.join(", ")}), '') AS signals`,
  ];
  const members = [
    ...stretches.map(({ isShared, names, as }) => (isShared ? as : membersOf(names))),
    member("signals", "'{' || substr(signals, 2) || '}'"),
  ];
  const lines = `(
    SELECT position, concat('{"v":${LOG_VERSION}', ${members.join(", ")}, '}') AS line
    FROM (SELECT position, ${values.join(", ")} FROM decisions JOIN spellings ON combination = ${COMBINATION}))`;
  // JSON escapes C0 controls only. `printable` spells the others as `\uXXXX`, which is JSON too.
  await addTextFunction(database, "printable", printable);
  const isPlain = "strlen(line) = length(line) AND NOT contains(line, chr(127))";
  return table.copyInInputOrder(
    `if(${isPlain}, line, printable(line))`,
    path,
    `FORMAT csv, HEADER false, QUOTE '', ESCAPE '', ${compression(gzip)}`,
    lines,
  );
}
