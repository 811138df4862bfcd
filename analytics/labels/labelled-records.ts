import type { PolicyName } from "../../hook/checks/definitions.ts";
import { WORDING } from "../load/formats/peers.ts";
import { fires } from "../replay/outcome.ts";
import { checkOf, policyOf, withChanges, withFiringMoved } from "../replay/policy-settings.ts";
import { Replayer } from "../replay/replayer.ts";
import type { LabelFigures } from "../report/evidence.ts";
import { isAt } from "../table/read-records.ts";
import { recordKey, rowsOf } from "../table/sql-text.ts";
import type { Table } from "../table/table.ts";
import { type Cohort, walk } from "../table/walk.ts";
import type { LabelsFile } from "./find-labels.ts";
import { LABELLED_CHECKS, type Label } from "./label.ts";
import { type LoadedLabels, loadLabels, type Warn } from "./load-labels.ts";
import { hundredths, LABELLED_POLICIES, TUNABLES } from "./tunables.ts";
import { type Case, labelStatistics } from "./tune/statistics.ts";

const SCORES = hundredths(0, 100);

interface Match {
  key: string;
  position: number;
  session: string | null;
  time: number;
  model: string | null;
  wording: string | null;
}

export interface LabelledRecord extends Case, Match {
  cohort: Cohort;
  policy: PolicyName;
  synthetic: boolean;
  /** Whether it fires at each of its tunable's values. */
  firesAt: boolean[];
}

/**
 * Joins labels to the counted records, and sends those through their policies. `unmatched` counts the labels of
 * records that are not in these logs, are filtered out, or have no scores. `groupKey` is SQL for a cohort's group.
 */
export async function labelledRecords(
  table: Table,
  files: readonly LabelsFile[],
  warn: Warn,
  groupKey?: string,
): Promise<{ records: LabelledRecord[]; unmatched: number; loaded: LoadedLabels }> {
  const loaded = await loadLabels(table, files, warn);
  const labels = loaded.sample;
  const keys = [...labels].filter(([, { answer }]) => answer !== "skip").map(([key]) => key);
  const rows = await table.database.rows<Match>(`
    SELECT ${recordKey("id")} AS key, position, session_id AS session, coalesce(epoch(ts), 0) AS time, model,
      ${WORDING} AS wording
    FROM decisions
    WHERE scored AND key IN ${rowsOf(keys, "VARCHAR")}`);
  const matches = new Map(rows.map((match) => [match.position, match]));
  const replayer = new Replayer((policy, logged) => {
    const { values, thresholdsAt } = TUNABLES[policy];
    return [
      ...SCORES.map((score) => withFiringMoved(policy, logged, () => score)),
      ...values.map((value) => withChanges(logged, { bars: thresholdsAt(value, logged.bars) })),
    ];
  });
  const records: LabelledRecord[] = [];
  await walk(table, { where: isAt([...matches.keys()]), key: groupKey }, (cohort) => {
    const policy = policyOf(cohort);
    if (!policy || !LABELLED_POLICIES.includes(policy)) return undefined;
    return replayer.visitorFor(cohort, () => ({ position }, _, decisions) => {
      const match = matches.get(position) as Match;
      const { answer, weight, synthetic } = labels.get(match.key) as Label;
      const firing = decisions
        .slice(0, SCORES.length + TUNABLES[policy].values.length)
        .map((one) => fires(policy, one));
      records.push({
        ...match,
        cohort,
        policy,
        synthetic,
        weight,
        deserved: answer === "fire",
        fired: fires(checkOf(policy), cohort.decision),
        // A policy combines many signals. The highest threshold at which it still fires sums them up as it would.
        score: SCORES.findLast((_, place) => firing[place]) ?? 0,
        firesAt: firing.slice(SCORES.length),
      });
    });
  });
  if (keys.length > 0 && records.length === 0 && files.some(({ named }) => named)) {
    warn("No label has the id of a scored record in these logs. Check the logs and the filters.");
  }
  // By key, so that not even the rounding of a sum depends on the order of the logs.
  records.sort((left, right) => (left.key < right.key ? -1 : 1));
  return { records, unmatched: keys.length - records.length, loaded };
}

/** Section 6's figures. */
export function statisticsByCheck(records: readonly LabelledRecord[]): LabelFigures[] {
  return LABELLED_CHECKS.flatMap((check) => {
    const cases = records.filter(({ policy }) => checkOf(policy) === check);
    return cases.length > 0 ? { check, ...labelStatistics(cases) } : [];
  });
}
