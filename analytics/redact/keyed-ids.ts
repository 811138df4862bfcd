import { KEYED_ID } from "../table/columns.ts";
import { recordKey } from "../table/sql-text.ts";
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
  { database }: Table,
  otherIds: readonly string[] = [],
): Promise<((id: string) => string) | undefined> {
  const anyKeyed =
    otherIds.some((id) => id.startsWith(KEYED_ID)) ||
    (await database.rows(`SELECT 1 FROM loaded WHERE has_keyed_id LIMIT 1`)).length > 0;
  const pseudonyms = anyKeyed && (await import("./pseudonyms.ts")).Pseudonyms.ifSaved(process.env);
  return pseudonyms ? (id) => keyedId(id, pseudonyms) : undefined;
}
