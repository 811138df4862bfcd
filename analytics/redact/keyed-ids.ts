import { formatNoun } from "../report/format.ts";
import { FILE_SPAN, KEYED_ID } from "../table/columns.ts";
import { isOneOf, quoteText, recordKey } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import type { Pseudonyms } from "./pseudonyms.ts";

/** SQL for the id's keyed form. Only a key of 24 digits can be a digest: a UUID is random, and a keyed id stays. */
function keyedId(id: string, pseudonyms: Pseudonyms): string {
  const key = recordKey(id);
  return `if(length(${key}) = 24, '${KEYED_ID}' || left(${pseudonyms.digestSql("id", key)}, 24), ${key})`;
}

/**
 * SQL for the id of a record's redacted line. Only the hook's random ids stay as they are. A digest of a line, or of an
 * id that holds text, would let anyone confirm a guess at that text, so it is keyed.
 */
export function sharedId(pseudonyms: Pseudonyms): string {
  const isRandom = `coalesce(imported_from, '') = '' AND NOT has_digest_id AND id = ${recordKey("id")}`;
  return `if(${isRandom}, id, ${keyedId("id", pseudonyms)})`;
}

/**
 * Gives the SQL under which a record and its redacted copy are equal on this machine. That takes the key, so it is
 * `undefined` without one, and also when neither the records nor `otherIds` hold a keyed id.
 */
export async function keyAcrossRedaction(
  table: Table,
  otherIds: readonly string[] = [],
): Promise<((id: string) => string) | undefined> {
  const anyKeyed = otherIds.some((id) => id.startsWith(KEYED_ID)) || table.hasKeyedIds;
  const pseudonyms = anyKeyed && (await savedPseudonyms());
  return pseudonyms ? (id) => keyedId(id, pseudonyms) : undefined;
}

const savedPseudonyms = async (): Promise<Pseudonyms | undefined> =>
  (await import("./pseudonyms.ts")).Pseudonyms.ifSaved(process.env);

/** SQL that is true for the record with this id, be it the logged one or the one that this machine's `redact` gave it. */
export async function hasRecordId(table: Table, id: string): Promise<string> {
  const key = (await keyAcrossRedaction(table, [id])) ?? recordKey;
  return `${key("id")} = ${key(quoteText(id))}`;
}

/** The same for the records of a trip. */
export async function isOfTrip(id: string): Promise<string> {
  const pseudonyms = await savedPseudonyms();
  const spellings = [id, `t-${id}`, ...(pseudonyms ? [pseudonyms.of("trip", id)] : [])];
  const isLogged = isOneOf("trip_id", spellings);
  return pseudonyms ? `(${isLogged} OR ${pseudonyms.sql("trip", "trip_id")} = ${quoteText(id)})` : isLogged;
}

/**
 * Without the right key, a record and its copy have unrelated ids. Equal times and scores in two files make a copy
 * likely but not certain, so both are kept and the user is told.
 */
export async function warnOfUnmatchedCopies(table: Table, warn: (message: string) => void): Promise<void> {
  if (!table.hasKeyedIds) return;
  const [copies = 0] = await table.database.values<number>(`
    SELECT count(*) FROM (
      SELECT 1 FROM records WHERE ts IS NOT NULL GROUP BY ts, signals, latency_ms, input_tokens
      HAVING bool_or(starts_with(id, '${KEYED_ID}'))
        AND floor(min(position) / ${FILE_SPAN}) < floor(max(position) / ${FILE_SPAN}))`);
  if (copies === 0) return;
  warn(
    `${formatNoun(copies, "record")} may count twice: a redacted log and another file agree on the time and the scores, ` +
      "and only the key that redacted it can match their ids. Give one copy of each log.",
  );
}
