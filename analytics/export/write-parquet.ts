import { mkdirSync } from "node:fs";
import { digestId } from "../load/content-id.ts";
import { DOCUMENTED_COLUMNS } from "../table/columns.ts";
import { PARQUET_VERSION, PARTITION_ORIGIN } from "../table/exported-records.ts";
import { AS_PARQUET } from "../table/parquet-files.ts";
import { rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

const PARQUET = `${AS_PARQUET}, KV_METADATA {${PARQUET_VERSION.key}: '${PARQUET_VERSION.value}'}`;

/** A folder's name holds 255 bytes, and each byte of a source may take three there. */
const LONGEST_SOURCE_BYTES = 80;

export async function writeParquet(table: Table, path: string): Promise<number> {
  return table.copyInInputOrder(DOCUMENTED_COLUMNS, path, PARQUET);
}

/** Writes `day=2026-11-02/origin=alice/data_0.parquet`. Records with no time get Hive's folder for an absent value. */
export async function writePartitions(table: Table, folder: string): Promise<number> {
  const folders = sourceFolders(await table.database.values("SELECT DISTINCT origin FROM decisions"));
  const query = `
    SELECT * EXCLUDE (name, folder) RENAME (origin AS ${PARTITION_ORIGIN}), folder AS origin
    FROM (SELECT ${DOCUMENTED_COLUMNS}, position::BIGINT AS position, ${await table.localDate()} AS day FROM decisions)
    JOIN ${rowsOf(folders, { name: "VARCHAR", folder: "VARCHAR" })} ON name = origin`;
  mkdirSync(folder);
  return table.database.copy(query, folder, `${PARQUET}, PARTITION_BY (day, origin), ORDER_BY (position)`);
}

/** A name that is too long, or that macOS and Windows would take for another, ends in a digest of itself. */
function sourceFolders(names: readonly string[]): { name: string; folder: string }[] {
  const taken = new Set<string>();
  return names.toSorted().map((name) => {
    const folded = name.toLowerCase().replace(/\.+$/, "");
    const fits = Buffer.byteLength(name) <= LONGEST_SOURCE_BYTES && !taken.has(folded);
    taken.add(folded);
    return { name, folder: fits ? name : `${[...name].slice(0, 16).join("")}-${digestId(name).slice(0, 8)}` };
  });
}
