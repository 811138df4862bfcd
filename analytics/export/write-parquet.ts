import { mkdirSync } from "node:fs";
import { digestId } from "../load/content-id.ts";
import { PARQUET_VERSION, PARTITION_ORIGIN } from "../load/parquet-layout.ts";
import { DECISIONS_COLUMNS, DECISIONS_IN_ORDER } from "../table/decisions-view.ts";
import { createLookup } from "../table/lookup-table.ts";
import type { LogStore } from "../table/table.ts";
import { QUARTER_HOUR_MS } from "../time/zone.ts";
import { copyTo } from "./copy-to.ts";

const PARQUET = `FORMAT parquet, COMPRESSION snappy, KV_METADATA {${PARQUET_VERSION.key}: '${PARQUET_VERSION.value}'}`;

/** A folder's name holds 255 bytes, and each byte of a source may take three there. */
const LONGEST_SOURCE_BYTES = 80;

export function writeParquet(store: LogStore, path: string): Promise<number> {
  return copyTo(store, DECISIONS_IN_ORDER, path, PARQUET);
}

/** Writes `day=2026-11-02/origin=alice/data_0.parquet`. Records with no time get Hive's folder for an absent value. */
export async function writePartitions(store: LogStore, folder: string): Promise<number> {
  const { database, zone } = store;
  const quarters = await database.rows<{ quarter: number }>(
    `SELECT DISTINCT floor(ts / ${QUARTER_HOUR_MS}) AS quarter FROM entries WHERE NOT isnan(ts)`,
  );
  const days = quarters.map(({ quarter }) => ({ quarter, day: zone.day(quarter * QUARTER_HOUR_MS) }));
  await createLookup(database, "days", { quarter: "DOUBLE", day: "VARCHAR" }, days);
  await createLookup(database, "folders", { name: "VARCHAR", folder: "VARCHAR" }, sourceFolders(store.origins.values));
  const query = `
    SELECT decisions.* RENAME (origin AS ${PARTITION_ORIGIN}), day, folder AS origin
    FROM (SELECT ${DECISIONS_COLUMNS}, position::BIGINT AS position FROM records) AS decisions
    LEFT JOIN days ON quarter = floor(epoch_ms(ts) / ${QUARTER_HOUR_MS})
    JOIN folders ON folders.name = decisions.origin`;
  mkdirSync(folder);
  return copyTo(store, query, folder, `${PARQUET}, PARTITION_BY (day, origin), ORDER_BY (position)`);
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
