import type { DecisionRecord } from "../../hook/log/record.ts";
import { createDecisionsView } from "./decisions-view.ts";
import type { LogStore } from "./log-store.ts";
import type { Profile } from "./profile.ts";
import { quoteName } from "./sql-text.ts";

/** A counted record as read back. Other tools' logs have checks and decisions of their own, and may have no time. */
export interface StoredRecord extends Omit<DecisionRecord, "v" | "ts" | "check" | "decision"> {
  ts?: string;
  check?: string;
  decision?: string;
  origin: string;
  position: number;
}

const NEWEST_FIRST = "isnan(ts), ts DESC, isnan(seq), seq DESC, position DESC";

/** The positions of the latest counted records of the wanted profiles, newest first. */
export async function latestPositions(
  store: LogStore,
  wanted: (profile: Profile) => boolean,
  count: number,
  alsoWhere = "true",
): Promise<number[]> {
  const rows = await store.database.rows<{ position: number }>(
    `SELECT position FROM entries WHERE ${store.counted} AND ${store.profileIs(wanted)} AND ${alsoWhere}
     ORDER BY ${NEWEST_FIRST} LIMIT ${count}`,
  );
  return rows.map(({ position }) => position);
}

/** The records at these positions, in this order, whole or with only some `fields`. Absent fields are left out. */
export async function readRecords(
  store: LogStore,
  positions: readonly number[],
  fields?: readonly (keyof StoredRecord)[],
): Promise<StoredRecord[]> {
  if (positions.length === 0) return [];
  await createDecisionsView(store);
  const columns = fields
    ? [...new Set(["position", "ts", ...fields])].map(quoteName).join(", ")
    : "* EXCLUDE (profile)";
  const rows = await store.database.rows<{ json: string }>(
    `SELECT to_json(record) AS json FROM (
       SELECT * REPLACE (strftime(ts, '%Y-%m-%dT%H:%M:%S.%gZ') AS ts) FROM (SELECT ${columns} FROM records)
       WHERE position IN (SELECT unnest(from_json($1, '["DOUBLE"]')))
     ) AS record`,
    [JSON.stringify(positions)],
  );
  const records = rows.map(({ json }): StoredRecord => JSON.parse(json, (_, value) => value ?? undefined));
  const byPosition = new Map(records.map((record) => [record.position, record]));
  return positions.flatMap((position) => byPosition.get(position) ?? []);
}
