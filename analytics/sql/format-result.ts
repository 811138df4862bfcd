import type { DuckDBValue } from "@duckdb/node-api";
import { printable } from "../../hook/printable.ts";
import { cellText } from "../export/spreadsheet.ts";
import { asText, isNumber, jsonObject, timeOf } from "../export/sql-values.ts";
import { printDocument } from "../output/present.ts";
import { printStream } from "../output/print.ts";
import type { Block, Document } from "../render/document.ts";
import { paragraph } from "../render/facts.ts";
import type { Table } from "../table/table.ts";
import type { Zone } from "../time/zone.ts";
import { type QueryResult, runQuery } from "./run-query.ts";

const TABLE_ROWS = 1000;

export interface ResultFormat {
  json?: boolean;
  csv?: boolean;
}

export function printQuery(table: Table, query: string, { json, csv }: ResultFormat): Promise<void> {
  return runQuery(table, query, async (result) => {
    if (json || csv) await printStream((json ? asJsonText : asCsvText)(result));
    else printDocument(await asTable(result, table.zone));
  });
}

/** An array with one row on each line. `printable` spells controls as `\uXXXX`, which is JSON too. */
async function* asJsonText({ columns, groups }: QueryResult): AsyncGenerator<string> {
  let before = "[\n";
  for await (const rows of groups) {
    const objects = rows.map((row) => jsonObject(columns.map((name, place) => [name, row[place] ?? null])));
    yield before + objects.map(printable).join(",\n");
    before = ",\n";
  }
  yield before === ",\n" ? "\n]\n" : "[]\n";
}

async function* asCsvText({ columns, groups }: QueryResult): AsyncGenerator<string> {
  const line = (row: DuckDBValue[]): string => `${row.map(csvCell).join(",")}\n`;
  yield line(columns);
  for await (const rows of groups) yield rows.map(line).join("");
}

function csvCell(value: DuckDBValue): string {
  if (value === null || isNumber(value)) return asText(value);
  const inert = cellText(asText(value));
  return /[",;]|^$/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
}

/** A table for a person, with times on the zone's clock. */
async function asTable({ columns, groups }: QueryResult, zone: Zone): Promise<Document> {
  const shown: DuckDBValue[][] = [];
  for await (const rows of groups) {
    shown.push(...rows);
    if (shown.length > TABLE_ROWS) break;
  }
  if (shown.length === 0) return [paragraph("No rows.")];
  const cell = (value: DuckDBValue): string => {
    const time = timeOf(value);
    return time === undefined ? asText(value) : zone.clock(time);
  };
  const table: Block = {
    kind: "table",
    columns: columns.map((title, place) => ({ title, numeric: shown.some((row) => isNumber(row[place] ?? null)) })),
    rows: shown.slice(0, TABLE_ROWS).map((row) => row.map(cell)),
  };
  const more = `These are the first ${TABLE_ROWS} rows. --csv and --json print them all.`;
  return shown.length > TABLE_ROWS ? [table, paragraph(more)] : [table];
}
