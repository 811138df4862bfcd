import type { LabelsFile } from "../labels/find-labels.ts";
import { formatLabelLine } from "../labels/label.ts";
import { readLabelLines, recordKeysOf } from "../labels/load-labels.ts";
import { reachesOf } from "../labels/weigh-labels.ts";
import { warn } from "../output/present.ts";
import { recordKey, rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { sharedId } from "./keyed-ids.ts";
import type { Pseudonyms } from "./pseudonyms.ts";

export interface RedactedLabels {
  text: string;
  /** How many records they are about. */
  count: number;
}

/** The lines of labels files under the ids that the records have once redacted. Those of other records stay out. */
export async function redactLabels(
  table: Table,
  files: readonly LabelsFile[],
  pseudonyms: Pseudonyms,
): Promise<RedactedLabels> {
  const lines = files.flatMap((file) => readLabelLines(file, warn));
  if (lines.length === 0) return { text: "", count: 0 };
  const keys = await recordKeysOf(table, lines);
  const rows = await table.database.rows<{ key: string; shared: string }>(
    `SELECT ${recordKey("id")} AS key, ${sharedId(pseudonyms)} AS shared FROM decisions
     WHERE key IN ${rowsOf([...keys.values()], "VARCHAR")}`,
  );
  const sharedByKey = new Map(rows.map(({ key, shared }) => [key, shared]));
  const sharedOf = (id: string): string | undefined => sharedByKey.get(keys.get(id) as string);
  // The line that tells how far a round came may be one of those that stay out.
  const reaches = reachesOf(lines);
  const kept = lines.flatMap(({ draw, ...line }) => {
    const id = sharedOf(line.id);
    if (!id) return [];
    const passed = Object.entries(draw?.passed ?? {}).map(([other, weight]) => [sharedOf(other), weight]);
    const sharedDraw = draw && {
      round: pseudonyms.of("round", draw.round),
      reach: reaches.get(draw.round) as number,
      passed: draw.passed && Object.fromEntries(passed.filter(([other]) => other)),
    };
    return { ...line, id, draw: sharedDraw };
  });
  return {
    text: kept.map((line) => `${formatLabelLine(line)}\n`).join(""),
    count: new Set(kept.map(({ id }) => id)).size,
  };
}
