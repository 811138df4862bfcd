import { FIELD_LIST } from "../../hook/log/fields.ts";
import { SQL_TYPES } from "../table/columns.ts";
import { compression, isoTime, quoteName, quoteText, type SqlType } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { addTextFunction } from "../table/text-function.ts";
import { cellText, MAY_NEED_ESCAPING } from "./spreadsheet.ts";

interface Cell {
  title: string;
  sql: string;
  isText: boolean;
}

/** Each member of a struct gets a column, such as `signals.destructive`. Lists and maps are JSON. */
export async function writeCsv(table: Table, path: string, gzip: boolean): Promise<number> {
  await addTextFunction(table.database, "cell_text", cellText);
  const cells = FIELD_LIST.flatMap(([name, { type }]) => cellsOf([name], SQL_TYPES[type]));
  const columns = cells.map(({ title, sql }) => `${sql} AS ${quoteName(title)}`).join(", ");
  // Where the separator is a semicolon, an unquoted one would start a new cell.
  const quoted = cells.flatMap(({ title, isText }) => (isText ? quoteName(title) : []));
  return table.copyInInputOrder(
    columns,
    path,
    `FORMAT csv, HEADER, FORCE_QUOTE (${quoted.join(", ")}), ${compression(gzip)}`,
  );
}

function cellsOf(path: string[], type: SqlType): Cell[] {
  if (typeof type === "object") return Object.entries(type).flatMap(([name, own]) => cellsOf([...path, name], own));
  const value = path.map(quoteName).join(".");
  const cell = (sql: string, isText = false): Cell[] => [{ title: path.join("."), sql, isText }];
  const textCell = (text: string): Cell[] =>
    cell(`if(regexp_matches(${text}, ${quoteText(MAY_NEED_ESCAPING)}), cell_text(${text}), ${text})`, true);
  if (type === SQL_TYPES.text) return textCell(value);
  if (type === SQL_TYPES.names || type === SQL_TYPES.otherSignals) return textCell(`to_json(${value})::VARCHAR`);
  return cell(type === SQL_TYPES.time ? isoTime(value) : value);
}
