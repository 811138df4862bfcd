import type { LogStore } from "../store/log-store.ts";
import { recordKey } from "../store/sql-text.ts";

/** Deletes all but the first copy of each record, and gives the number deleted. */
export async function dropDuplicates({ database }: LogStore): Promise<number> {
  const key = recordKey("id");
  // Hashes are small enough to compare cheaply, and most logs have no duplicate at all.
  const [suspects] = await database.rows<{ count: number }>(
    `SELECT (count(*) - count(DISTINCT hash(${key})))::DOUBLE AS count FROM entries`,
  );
  if (!suspects?.count) return 0;
  const deleted = await database.connection.run(
    `DELETE FROM entries WHERE position NOT IN (SELECT min(position) FROM entries GROUP BY ${key})`,
  );
  return deleted.rowsChanged;
}
