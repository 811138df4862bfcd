import { InputError } from "../errors.ts";
import { formatLabelLine } from "../labels/label.ts";
import { readLabelLines, recordKeysOf, type Warn } from "../labels/load-labels.ts";
import { recordKey, rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { sharedId } from "./keyed-ids.ts";
import type { Pseudonyms } from "./pseudonyms.ts";

/** The lines of a labels file under the ids that the records have once redacted. Those of other records stay out. */
export async function redactLabels(table: Table, path: string, pseudonyms: Pseudonyms, warn: Warn): Promise<string[]> {
  const lines = readLabelLines({ path, named: true }, warn);
  const keys = await recordKeysOf(table, lines);
  const rows = await table.database.rows<{ key: string; shared: string }>(
    `SELECT ${recordKey("id")} AS key, ${sharedId(pseudonyms)} AS shared FROM decisions
     WHERE key IN ${rowsOf([...keys.values()], "VARCHAR")}`,
  );
  if (rows.length === 0) throw new InputError(`No label in ${path} has the id of a record in these logs.`);
  const sharedByKey = new Map(rows.map(({ key, shared }) => [key, shared]));
  const sharedOf = (id: string): string | undefined => sharedByKey.get(keys.get(id) as string);
  return lines.flatMap(({ draw, ...line }) => {
    const id = sharedOf(line.id);
    if (!id) return [];
    const passed = Object.entries(draw?.passed ?? {}).map(([other, weight]) => [sharedOf(other), weight]);
    const sharedDraw = draw && {
      round: pseudonyms.of("name", draw.round),
      reach: draw.reach,
      passed: draw.passed && Object.fromEntries(passed.filter(([other]) => other)),
    };
    return `${formatLabelLine({ ...line, id, draw: sharedDraw })}\n`;
  });
}
