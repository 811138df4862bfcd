import type { Table } from "../table/table.ts";
import { JUDGED } from "./conditions.ts";

/**
 * Whether calls were judged and none kept its text, as in a redacted log.
 * A load without text keeps that of one call in each session, which may lie outside the period.
 */
export async function lacksText({ database, isFiltered }: Table): Promise<boolean> {
  const isNear = isFiltered ? "origin IN (SELECT origin FROM decisions)" : "true";
  const anyJudged = async (where: string): Promise<boolean> =>
    (await database.rows(`SELECT 1 FROM records WHERE ${where} AND ${JUDGED} AND ${isNear} LIMIT 1`)).length > 0;
  return !(await anyJudged("subject <> ''")) && anyJudged("true");
}
