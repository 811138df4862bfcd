import type { Database } from "./database.ts";
import { recordKey } from "./sql-text.ts";

/** A filtered copy's history gives way to a copy that counts. */
const kept = (value: string): string => `arg_min_null(${value}, (uncounted IS NOT NULL, position))`;

/**
 * A redacted copy holds a record under pseudonyms. Where it has only the start of a session that the raw log has
 * whole, keeping it as it is would cut that session in two. So the kept copy takes the names of the longer one.
 */
const REJOINED = `
  SELECT ${kept("position")} AS position, ${kept("session_id")} AS own_session,
         arg_min({session_id: session_id, fingerprint: fingerprint, trip_id: trip_id}, (-length, position)) AS longest
  FROM copies JOIN (SELECT session_id AS session, count(*) AS length FROM loaded GROUP BY ALL)
    ON session IS NOT DISTINCT FROM session_id
  WHERE key IN (SELECT key FROM copies GROUP BY key HAVING min(coalesce(session_id, '')) <> max(coalesce(session_id, '')))
  GROUP BY key`;

/**
 * A query for the first copy of each record of `loaded`, and the number of later ones. `ownKey` is SQL for what makes
 * two records the same, where that is not `recordKey`.
 */
export async function dropDuplicates(
  database: Database,
  ownKey: string | undefined,
): Promise<{ query: string; duplicates: number }> {
  const [key, hash] = ownKey ? [ownKey, `hash(${ownKey})`] : [recordKey("id"), "id_hash"];
  // Hashes are small enough to compare cheaply, and most logs have no duplicate at all.
  const repeated = `SELECT ${hash} FROM loaded GROUP BY ALL HAVING count(*) > 1`;
  const [any] = await database.rows(`${repeated} LIMIT 1`);
  if (!any) return { query: "FROM loaded", duplicates: 0 };
  const duplicates = await database.run(`
    CREATE TABLE copies AS SELECT ${key} AS key, position, uncounted, session_id, fingerprint, trip_id FROM loaded
    WHERE ${hash} IN (${repeated});
    CREATE TABLE later_copies AS SELECT position FROM copies WHERE position NOT IN (SELECT ${kept("position")} FROM copies GROUP BY key)`);
  const rejoined = await database.run(
    `CREATE TABLE rejoined AS SELECT position, longest FROM (${REJOINED}) WHERE longest.session_id IS DISTINCT FROM own_session`,
  );
  await database.run("DROP TABLE copies");
  const query = "FROM loaded ANTI JOIN later_copies USING (position)";
  if (rejoined === 0) return { query, duplicates };
  const names = ["session_id", "fingerprint", "trip_id"].map(
    (name) => `if(longest IS NULL, ${name}, longest.${name}) AS ${name}`,
  );
  return {
    query: `SELECT * EXCLUDE (longest) REPLACE (${names.join(", ")}) FROM (${query}) LEFT JOIN rejoined USING (position)`,
    duplicates,
  };
}
