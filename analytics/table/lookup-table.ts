import type { Database } from "./database.ts";
import { quoteText } from "./sql-text.ts";

/** Puts plain objects into a table that queries can join. `types` gives each column's SQL type, or a struct's own. */
export async function createLookup(
  database: Database,
  name: string,
  types: Record<string, string | Record<string, string>>,
  rows: readonly object[],
): Promise<void> {
  const shape = quoteText(JSON.stringify([types]));
  await database.run(`CREATE OR REPLACE TABLE ${name} AS SELECT unnest(from_json($1, ${shape}), max_depth := 2)`, [
    JSON.stringify(rows),
  ]);
}
