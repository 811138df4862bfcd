import { UsageError } from "../errors.ts";
import { inForce } from "../load/filters.ts";
import { quoteText } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";

export const GROUPINGS = ["source", "project", "week", "model"] as const;

export type Grouping = (typeof GROUPINGS)[number];

/** The group of the records that have no project, time or model. */
const NO_GROUP = "(none)";

/** The groupings that a user named, as a list, with commas, or by the older `bySource`. */
export function groupingsOf({
  by = [],
  bySource,
}: {
  by?: string | readonly string[];
  bySource?: boolean;
}): Grouping[] {
  return [...[by].flat().flatMap((names) => names.split(",")), ...(bySource ? ["source"] : [])].map((name) => {
    const grouping = GROUPINGS.find((known) => known === name.trim());
    if (grouping) return grouping;
    throw new UsageError(`--by takes one of ${GROUPINGS.join(", ")}, not ${JSON.stringify(name)}.`);
  });
}

/** @internal SQL for a record's group. A week is named by its Monday. */
export async function groupKey(table: Table, by: Grouping): Promise<string> {
  if (by === "source") return "origin";
  if (by === "model") return modelKey(table);
  const value = by === "week" ? `date_trunc('week', ${await table.localDate()})::DATE::VARCHAR` : by;
  return `coalesce(nullif(${value}, ''), '${NO_GROUP}')`;
}

/** A group holds what `--model` would keep. Most records ran under one model, so only the others are looked up. */
async function modelKey(table: Table): Promise<string> {
  const around = await inForce(table, "model", "model");
  const [usual = NO_GROUP, ...others] = await table.database.values<string>(
    `SELECT coalesce(name, '${NO_GROUP}') FROM ${around} GROUP BY name ORDER BY count(*) DESC, name`,
  );
  const cases = others
    .map(quoteText)
    .map(
      (name) =>
        `WHEN position IN (SELECT position FROM ${around} WHERE coalesce(name, '${NO_GROUP}') = ${name}) THEN ${name}`,
    );
  return `CASE WHEN model IS NOT NULL THEN model WHEN scored THEN '${NO_GROUP}' ${cases.join(" ")} ELSE ${quoteText(usual)} END`;
}
