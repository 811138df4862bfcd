import { InputError } from "../errors.ts";
import { latestRecords, type StoredRecord } from "../table/read-records.ts";
import { quoteText } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

/** The record with this id, or the latest one that opened the trip with this id. */
export async function findDecision(table: Table, id: string): Promise<StoredRecord> {
  const wanted = quoteText(id.trim());
  const [record] = await latestRecords(table, `id = ${wanted} OR (trip_id = ${wanted} AND decision = 'trip')`, 1);
  if (record) return record;
  throw new InputError(`No record or trip has the id ${JSON.stringify(id)}. "jev-report why --json" shows both ids.`);
}

/** A repeat of a trip, or an answer to one, was decided when that trip opened. */
export function openingOf(table: Table, record: StoredRecord): Promise<StoredRecord> | StoredRecord {
  return record.trip_id && record.decision !== "trip" ? findDecision(table, record.trip_id) : record;
}
