import { recordKey, rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import type { Judgement, LabelledCheck } from "./label.ts";
import type { LoadedLabels } from "./load-labels.ts";

/** The labels of one rule's trips, or of one kind of decision, that are no part of the sample. */
export interface PickedLabels {
  check: string;
  decision: string;
  rule: string | null;
  fire: number;
  quiet: number;
  /** The id of the latest of these records. */
  latest: string;
}

/** Counts the labels that no estimate can use: those of rule trips, which have no score, and those given by id. */
export function pickedLabels(
  table: Table,
  { sample, judgements }: LoadedLabels,
  check?: LabelledCheck,
): Promise<PickedLabels[]> {
  const labels = [...judgements].map(([key, label]) => ({
    key,
    label,
    drawn: (sample.get(key)?.answer ?? "skip") !== "skip",
  }));
  const count = (label: Judgement): string => `count_if(label = '${label}') AS ${label}`;
  return table.database.rows<PickedLabels>(`
    SELECT "check", decision, if(source = 'pattern', rule, NULL) AS rule, ${count("fire")}, ${count("quiet")},
      last(id ORDER BY ts NULLS FIRST, position) AS latest
    FROM decisions JOIN ${rowsOf(labels, { key: "VARCHAR", label: "VARCHAR", drawn: "BOOLEAN" })} ON key = ${recordKey("id")}
    WHERE (NOT drawn OR source = 'pattern') ${check ? `AND "check" = '${check}'` : ""}
    GROUP BY 1, 2, 3 ORDER BY quiet DESC, fire DESC, 1, 2, 3`);
}
