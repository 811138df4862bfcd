import { withShownPaths } from "../output/shown-path.ts";
import { isAt, NEWEST_FIRST } from "../table/read-records.ts";
import { TIME_MS } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

/** One decision as the page lists it. Its subject is private text. */
export interface ListedCall {
  id: string;
  /** To the minute, in the report's zone. */
  time: string | null;
  source: string;
  tool: string | null;
  subject: string | null;
}

const LONGEST_SUBJECT = 300;

/** @internal The records at these positions, newest first, each with what is already known of it. */
export async function listedCalls<Known>(table: Table, known: Map<number, Known>): Promise<(ListedCall & Known)[]> {
  const rows = await table.database.rows<Omit<ListedCall, "time"> & { position: number; time: number | null }>(`
    SELECT position, id, ${TIME_MS} AS time, origin AS source, tool_name AS tool, subject
    FROM decisions WHERE ${isAt([...known.keys()])} ORDER BY ${NEWEST_FIRST}`);
  return withShownPaths(rows).map(({ position, time, subject, ...call }) => ({
    ...call,
    time: time === null ? null : table.zone.minute(time),
    subject:
      subject && subject.length > LONGEST_SUBJECT ? `${subject.slice(0, LONGEST_SUBJECT).toWellFormed()}…` : subject,
    ...(known.get(position) as Known),
  }));
}
