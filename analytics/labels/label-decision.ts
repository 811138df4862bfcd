import { existsSync } from "node:fs";
import { findDecision, openingOf } from "../explain/find-decision.ts";
import type { Logs } from "../load/load-logs.ts";
import { warn } from "../output/present.ts";
import type { StoredRecord } from "../table/read-records.ts";
import { appendLabel, requireWritable } from "./append-label.ts";
import { labelsBeside } from "./find-labels.ts";
import type { Judgement } from "./label.ts";
import { readLabelLines } from "./load-labels.ts";

/** Labels the decision with this id, in the named file or else beside its log. */
export async function labelDecision(
  { table, input }: Logs,
  id: string,
  label: Judgement,
  named?: string,
): Promise<{ record: StoredRecord; path: string }> {
  const record = await openingOf(table, await findDecision(table, id));
  const path = named ?? labelsBeside(input)(record.position);
  requireWritable(path);
  // A file that holds anything but labels must not be added to.
  if (existsSync(path)) readLabelLines({ path, named: true }, warn);
  appendLabel(path, { id: record.id, label, picked: true });
  return { record, path };
}
