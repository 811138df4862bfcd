import { canonicalModel } from "../../../hook/jev/model-name.ts";
import { type Counts, countsOf } from "../../report/counts.ts";
import type { LabelledRecord } from "../labelled-records.ts";

const UNNAMED = "unnamed";

/** Labelled records whose scores do not compare. */
export interface Mix {
  of: "model" | "wording";
  labels: Counts;
  /** The names to filter by, which keep those like the latest record. */
  latest: string[];
}

/** One model can have several spellings. Records that name none may be from any. */
export function mixOf(of: Mix["of"], records: readonly LabelledRecord[]): Mix | undefined {
  const kindOf = (name: string | null): string => (name && of === "model" ? canonicalModel(name) : (name ?? UNNAMED));
  const labels = countsOf(records.map((record) => [kindOf(record[of]), 1]));
  if (Object.keys(labels).length < 2) return undefined;
  const latestFirst = records.toSorted((left, right) => right.time - left.time);
  const names = [...new Set(latestFirst.flatMap((record) => record[of] ?? []))];
  return { of, labels, latest: names.filter((name) => kindOf(name) === kindOf(names[0] ?? null)) };
}
