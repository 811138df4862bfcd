import { InputError } from "../errors.ts";
import { hasRecordId, isOfTrip } from "../redact/keyed-ids.ts";
import { latestRecords, type StoredRecord } from "../table/read-records.ts";
import { momentAt, quoteText } from "../table/sql-text.ts";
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
  const { trip_id, decision, session_id = "", ts } = record;
  if (!trip_id || decision === "trip") return record;
  const isOpening = [
    `decision = 'trip' AND trip_id = ${quoteText(trip_id)}`,
    `coalesce(session_id, '') = ${quoteText(session_id)}`,
    ts ? `ts < ${momentAt(Date.parse(ts) + 1)}` : "true",
  ];
  const [opening = record] = await latestRecords(table, isOpening.join(" AND "), 1);
  return opening;
}
