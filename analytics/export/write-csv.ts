import { DuckDBStructType, type DuckDBType, DuckDBTypeId } from "@duckdb/node-api";
import { DECISIONS_COLUMNS, isoTime } from "../table/decisions-view.ts";
import { quoteName, quoteText } from "../table/sql-text.ts";
import type { LogStore } from "../table/table.ts";
import { addTextFunction } from "../table/text-function.ts";
import { compression, copyTo } from "./copy-to.ts";
import { cellText, MAY_NEED_ESCAPING } from "./spreadsheet.ts";

interface Cell {
  title: string;
  sql: string;
  isText: boolean;
}

/** Each member of a struct gets a column, such as `signals.destructive`. Lists and maps are JSON. */
export async function writeCsv(store: LogStore, path: string, gzip: boolean): Promise<number> {
  addTextFunction(store.database, "cell_text", cellText);
  const table = await store.database.connection.run("FROM decisions LIMIT 0");
  const cells = table.columnNames().flatMap((name, place) => cellsOf([name], table.columnType(place)));
  const query = `
    SELECT ${cells.map(({ title, sql }) => `${sql} AS ${quoteName(title)}`).join(", ")}
    FROM (SELECT position, ${DECISIONS_COLUMNS} FROM records) ORDER BY position`;
  // Where the separator is a semicolon, an unquoted one would start a new cell.
  const quoted = cells.flatMap(({ title, isText }) => (isText ? quoteName(title) : []));
  return copyTo(store, query, path, `FORMAT csv, HEADER, FORCE_QUOTE (${quoted.join(", ")}), ${compression(gzip)}`);
}

function cellsOf(path: string[], type: DuckDBType): Cell[] {
  if (type instanceof DuckDBStructType) {
    return type.entryNames.flatMap((name) => cellsOf([...path, name], type.typeForEntry(name)));
  }
  const value = path.map(quoteName).join(".");
  const cell = (sql: string, isText = false): Cell[] => [{ title: path.join("."), sql, isText }];
  const textCell = (text: string): Cell[] =>
    cell(`if(regexp_matches(${text}, ${quoteText(MAY_NEED_ESCAPING)}), cell_text(${text}), ${text})`, true);
  switch (type.typeId) {
    case DuckDBTypeId.VARCHAR:
      return textCell(value);
    case DuckDBTypeId.LIST:
    case DuckDBTypeId.MAP:
      return textCell(`to_json(${value})::VARCHAR`);
    case DuckDBTypeId.TIMESTAMP_TZ:
      return cell(isoTime(`make_timestamp(epoch_us(${value}))`));
    default:
      return cell(value);
  }
}
