import { quoteText } from "../table/sql-text.ts";
import type { LogStore } from "../table/table.ts";

/** Writes a query's rows with DuckDB's `COPY`, and gives their number. */
export async function copyTo({ database }: LogStore, query: string, path: string, options: string): Promise<number> {
  const [copied] = await database.rows<{ Count: bigint }>(`COPY (${query}) TO ${quoteText(path)} (${options})`);
  return Number(copied?.Count);
}

export const compression = (gzip: boolean): string => `COMPRESSION ${gzip ? "gzip" : "none"}`;
