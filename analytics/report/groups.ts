import { UsageError } from "../errors.ts";
import type { Table } from "../table/table.ts";

export const GROUPINGS = ["source", "project", "week", "model"] as const;

export type Grouping = (typeof GROUPINGS)[number];

/** The group of the records that have no project, time or model. */
export const NO_GROUP = "(none)";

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
  const value = by === "week" ? `date_trunc('week', ${await table.localDate()})::DATE::VARCHAR` : by;
  return `coalesce(nullif(${value}, ''), '${NO_GROUP}')`;
}
