import { InputError } from "../errors.ts";
import { hasRecordId, isOfTrip } from "../redact/keyed-ids.ts";
import { latestRecords, recordsWhere, type StoredRecord } from "../table/read-records.ts";
import { quoteText } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

const IS_PSEUDONYM = /^(?:trip|d)-[0-9a-f]+$/;

/** The latest record of the trip with this id, or the record with it. The owner may name either by its pseudonym. */
export async function findDecision(table: Table, typed: string): Promise<StoredRecord> {
  const id = typed.trim();
  const [record] = await latestRecords(table, `${await isOfTrip(id)} OR ${await hasRecordId(table, id)}`, 1);
  if (record) return record;
  const hint = IS_PSEUDONYM.test(id)
    ? "It is a pseudonym: name the redacted log, or look it up on the machine that wrote that."
    : '"jev-report why" shows both ids.';
  const among = table.isFiltered ? " among the chosen records" : "";
  throw new InputError(`No record or trip has the id ${JSON.stringify(id)}${among}. ${hint}`);
}

/** A repeat of a trip, or an answer to one, was decided when that trip opened. The same call may have tripped since. */
export async function openingOf(table: Table, record: StoredRecord): Promise<StoredRecord> {
  if (!record.trip_id || record.decision === "trip") return record;
  const steps = await stepsOfCall(table, record);
  return steps.slice(placeOf(record, steps)).find(isOpening) ?? record;
}

/** What followed a trip's opening until the same call tripped anew, newest first. Other records have no sequel. */
export async function sequelOf(table: Table, record: StoredRecord): Promise<StoredRecord[]> {
  if (!record.trip_id || !isOpening(record)) return [];
  const steps = await stepsOfCall(table, record);
  const later = steps.slice(0, placeOf(record, steps));
  return later.slice(later.findLastIndex(isOpening) + 1);
}

const isOpening = ({ decision }: StoredRecord): boolean => decision === "trip";

const placeOf = (record: StoredRecord, steps: StoredRecord[]): number =>
  steps.findIndex(({ position }) => position === record.position);

/** The records of a session that share this one's trip id, newest first. */
const stepsOfCall = (table: Table, { trip_id = "", session_id = "" }: StoredRecord): Promise<StoredRecord[]> =>
  recordsWhere(table, `trip_id = ${quoteText(trip_id)} AND coalesce(session_id, '') = ${quoteText(session_id)}`);
