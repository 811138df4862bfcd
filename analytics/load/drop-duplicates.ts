import { keyAcrossRedaction } from "../redact/keyed-ids.ts";
import { recordKey } from "../table/sql-text.ts";
import type { LogStore } from "../table/table.ts";

/**
 * A redacted copy holds a record under pseudonyms. Where it has only the start of a session that the raw log has
 * whole, keeping it as it is would cut that session in two. So the kept copy takes the names of the longer one.
 */
const rejoinSessions = (key: string): string => `
  UPDATE entries SET session = longest.session, fingerprint = longest.fingerprint, trip_id = longest.trip_id
  FROM (
    SELECT min(position) AS kept, unnest(arg_min({session: session, fingerprint: fingerprint, trip_id: trip_id}, (-length, position)))
    FROM entries JOIN (SELECT session, count(*) AS length FROM entries GROUP BY session) USING (session)
    GROUP BY ${key} HAVING min(session) <> max(session)
  ) AS longest
  WHERE position = longest.kept AND entries.session <> longest.session`;

/** Deletes all but the first copy of each record, and gives the number deleted. */
export async function dropDuplicates(store: LogStore): Promise<number> {
  const { database } = store;
  const key = ((await keyAcrossRedaction(store)) ?? recordKey)("id");
  const holds = async (query: string): Promise<boolean> => (await database.rows(query)).length > 0;
  // Hashes are small enough to compare cheaply, and most logs have no duplicate at all.
  if (!(await holds(`SELECT 1 FROM entries HAVING count(*) > count(DISTINCT hash(${key}))`))) return 0;
  await database.run(
    `CREATE TABLE first_copies AS
     SELECT min(position) AS position, min(session) <> max(session) AS renamed FROM entries GROUP BY ${key}`,
  );
  if (await holds("FROM first_copies WHERE renamed LIMIT 1")) await database.run(rejoinSessions(key));
  const deleted = await database.connection.run(
    "DELETE FROM entries WHERE position NOT IN (SELECT position FROM first_copies)",
  );
  await database.run("DROP TABLE first_copies");
  return deleted.rowsChanged;
}
