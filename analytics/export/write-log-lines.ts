import { FIELD_LIST, FIELDS, type FieldName } from "../../hook/log/fields.ts";
import { LOG_VERSION } from "../../hook/log/record.ts";
import { printable } from "../../hook/printable.ts";
import { SQL_TYPES } from "../table/columns.ts";
import { compression, isoTime, quoteName, type SqlType } from "../table/sql-text.ts";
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

/** `more` are further members, as text. */
function json(value: string, type: SqlType, more = "NULL"): string {
  if (type === SQL_TYPES.time) return `'"' || ${isoTime(value)} || '"'`;
  if (type === SQL_TYPES.number) return numberJson(value);
  if (typeof type === "string") return `to_json(${value})::VARCHAR`;
  const members = Object.entries(type).map(([name, own]) => member(name, json(`${value}.${quoteName(name)}`, own)));
  return `CASE WHEN ${value} IS NOT NULL OR ${more} IS NOT NULL THEN '{' || concat(${members.join(", ")}, ${more})[2:] || '}' END`;
}

/** Writes the counted records as a log in our own format, in the order of the input, and gives their number. */
export async function writeLogLines(table: Table, content: LineContent, path: string, gzip: boolean): Promise<number> {
  const { database } = table;
  const values = Object.entries(content).map(([name, sql]) => `${sql} AS ${quoteName(name)}`);
  const otherSignals = content.other_signals && "',' || nullif((to_json(other_signals)::VARCHAR)[2:-2], '')";
  const members = (Object.keys(content) as FieldName[])
    .filter((name) => name !== "other_signals")
    .map((name) =>
      member(name, json(quoteName(name), SQL_TYPES[FIELDS[name].type], name === "signals" ? otherSignals : undefined)),
    );
  const lines = `
    SELECT concat('{"v":${LOG_VERSION}', ${members.join(", ")}, '}') AS line
    FROM (${await table.inInputOrder(values.join(", "))})`;
  // Several threads would each hold a whole row group as text until its turn, which can exhaust the memory limit.
  await database.run(`SET threads = 1; CREATE MACRO hundredths() AS ${HUNDREDTHS}`);
  // JSON escapes C0 controls only. `printable` spells the others as `\uXXXX`, which is JSON too.
  await addTextFunction(database, "printable", printable);
  const isPlain = "strlen(line) = length(line) AND NOT contains(line, chr(127))";
  return database.copy(
    `SELECT if(${isPlain}, line, printable(line)) FROM (${lines})`,
    path,
    `FORMAT csv, HEADER false, QUOTE '', ESCAPE '', ${compression(gzip)}`,
  );
}
