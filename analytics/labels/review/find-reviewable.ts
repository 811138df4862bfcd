import { fires } from "../../replay/outcome.ts";
import { withFiringMoved } from "../../replay/policy-settings.ts";
import { Replayer } from "../../replay/replayer.ts";
import { recordKey, rowsOf } from "../../table/sql-text.ts";
import type { Table } from "../../table/table.ts";
import { walk } from "../../table/walk.ts";
import type { LabelledCheck } from "../label.ts";
import { BANDS, type Reviewable } from "./draw-queue.ts";

const SHIFTS = BANDS.flatMap(({ shift }) => shift ?? []);

/** The counted, scored records of a check. Those with no text, in the log or a transcript, are only counted. */
export async function findReviewable(
  table: Table,
  check: LabelledCheck,
  transcripts: ReadonlyMap<string, string> = new Map(),
): Promise<{ reviewable: Reviewable[]; withoutText: number }> {
  const where = `"check" = '${check}' AND scored AND ${table.counted}`;
  const bands = new Map<number, number>();
  const replayer = new Replayer((policy, logged) =>
    SHIFTS.map((shift) => withFiringMoved(policy, logged, (threshold) => threshold + shift)),
  );
  const [withText] = await Promise.all([
    table.database.rows<Omit<Reviewable, "band">>(`
      SELECT id, ${recordKey("id")} AS key, position FROM decisions WHERE ${where}
      AND (subject IS NOT NULL OR tool_use_id IS NOT NULL AND session_id IN ${rowsOf([...transcripts.keys()], "VARCHAR")})`),
    walk(table, { where }, (cohort) =>
      replayer.visitorFor(cohort, (policy) => ({ position }, _, decisions) => {
        const band = decisions.findIndex((decision) => fires(policy, decision));
        bands.set(position, band < 0 ? SHIFTS.length : band);
      }),
    ),
  ]);
  const reviewable = withText.flatMap((record) => {
    const band = bands.get(record.position);
    return band === undefined ? [] : { ...record, band };
  });
  return { reviewable, withoutText: bands.size - reviewable.length };
}
