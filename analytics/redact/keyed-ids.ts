import { recordKey } from "../table/sql-text.ts";
import type { LogStore } from "../table/table.ts";
import type { Pseudonyms } from "./pseudonyms.ts";

/** A keyed id is this and 24 hex digits, which `recordKey` takes as it is. No other id starts so. */
const KEYED = "d-";

/** SQL for the id's keyed form. Only a key of 24 digits can be a digest: a UUID is random, and a keyed id stays. */
function keyedId(id: string, pseudonyms: Pseudonyms): string {
  const key = recordKey(id);
  return `if(length(${key}) = 24, '${KEYED}' || left(${pseudonyms.digestSql("id", key)}, 24), ${key})`;
}

/**
 * SQL for the id of an entry's redacted line. Only the hook's random ids stay as they are. A digest of a line, or of an
 * id that holds text, would let anyone confirm a guess at that text, so it is keyed.
 */
export async function sharedId(store: LogStore, pseudonyms: Pseudonyms): Promise<string> {
  // A mark, because a join would not keep the records in order.
  await store.database.run("ALTER TABLE entries ADD COLUMN is_digest BOOLEAN");
  await store.database.run(
    `UPDATE entries SET is_digest = true WHERE position IN (SELECT unnest(from_json($1, '["DOUBLE"]')))`,
    [JSON.stringify(store.ownDigests)],
  );
  const isOurs = store.profileIs(({ imported_from }) => !imported_from);
  const isRandom = `${isOurs} AND is_digest IS NULL AND entries.id = ${recordKey("entries.id")}`;
  return `if(${isRandom}, entries.id, ${keyedId("entries.id", pseudonyms)})`;
}

/**
 * Gives the SQL under which a record and its redacted copy are equal on this machine. That takes the key, so it is
 * `undefined` without one, and also when neither the entries nor `otherIds` hold a keyed id.
 */
export async function keyAcrossRedaction(
  { database }: LogStore,
  otherIds: readonly string[] = [],
): Promise<((id: string) => string) | undefined> {
  const anyKeyed =
    otherIds.some((id) => id.startsWith(KEYED)) ||
    (await database.rows(`SELECT 1 FROM entries WHERE starts_with(id, '${KEYED}') LIMIT 1`)).length > 0;
  const pseudonyms = anyKeyed && (await import("./pseudonyms.ts")).Pseudonyms.ifSaved(process.env);
  return pseudonyms ? (id) => keyedId(id, pseudonyms) : undefined;
}
