import type { DecisionRecord } from "../../hook/log/record.ts";
import { NUMBERS, SIGNAL_COLUMNS, SIGNALS_BY_CHECK } from "./fields.ts";
import { type Profile, recordFields } from "./profile.ts";
import type { LogStore } from "./table.ts";

/** A record as read back. Other tools' logs have checks and decisions of their own, and may have no time. */
export interface StoredRecord extends Omit<DecisionRecord, "v" | "ts" | "check" | "decision"> {
  ts?: string;
  check?: string;
  decision?: string;
  origin: string;
  position: number;
}

type Row = Record<"position" | "ts" | "profile" | "session", number> & Record<string, number | string | null>;

const NEWEST_FIRST = "isnan(ts), ts DESC, isnan(seq), seq DESC, position DESC";

/** The latest counted records of the wanted profiles, newest first. */
export async function latestRecords(
  store: LogStore,
  wanted: (profile: Profile) => boolean,
  count: number,
  alsoWhere = "true",
): Promise<StoredRecord[]> {
  const rows = await store.database.rows<Row>(
    `FROM entries WHERE ${store.counted} AND ${store.profileIs(wanted)} AND ${alsoWhere}
     ORDER BY ${NEWEST_FIRST} LIMIT ${count}`,
  );
  return rows.map((row) => recordOf(row, store));
}

/** The records at these positions, in this order. */
export async function readRecords(store: LogStore, positions: readonly number[]): Promise<StoredRecord[]> {
  const rows = await store.database.rows<Row>(
    `FROM entries WHERE position IN (SELECT unnest(from_json($1, '["DOUBLE"]')))`,
    [JSON.stringify(positions)],
  );
  const byPosition = new Map(rows.map((row) => [row.position, recordOf(row, store)]));
  return positions.flatMap((position) => byPosition.get(position) ?? []);
}

function recordOf(row: Row, { profiles, sessions }: LogStore): StoredRecord {
  const profile = profiles[row.profile] as Profile;
  const signalNames = SIGNALS_BY_CHECK.get(profile.check ?? "") ?? [];
  return withoutAbsent([
    ["ts", Number.isNaN(row.ts) ? undefined : new Date(row.ts).toISOString()],
    ["session_id", sessions.values[row.session]],
    ...["id", "position", "fingerprint", "trip_id", ...NUMBERS].map((name) => [name, row[name]]),
    ...Object.entries(recordFields(profile)),
    [
      "signals",
      profile.scored
        ? withoutAbsent(signalNames.map((name, slot) => [name, row[SIGNAL_COLUMNS[slot] as string]]))
        : undefined,
    ],
    ...Object.entries(JSON.parse(String(row.details ?? "{}"))),
  ]) as StoredRecord;
}

function withoutAbsent(entries: unknown[][]): object {
  return Object.fromEntries(
    entries.filter(([, value]) => value !== undefined && value !== null && !Number.isNaN(value)),
  );
}
