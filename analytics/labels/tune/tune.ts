import { CHECKS, policyNamed } from "../../../hook/checks/definitions.ts";
import type { ThresholdName, Thresholds } from "../../../hook/checks/thresholds.ts";
import type { PolicyChanges } from "../../../hook/options/policy-file.ts";
import type { Logs } from "../../load/load-logs.ts";
import { checkOf, loggedSettings } from "../../replay/policy-settings.ts";
import { type Counts, countsOf } from "../../report/counts.ts";
import { latestRecords } from "../../table/read-records.ts";
import { findLabels } from "../find-labels.ts";
import type { LabelledCheck } from "../label.ts";
import { labelledRecords } from "../labelled-records.ts";
import type { Warn } from "../load-labels.ts";
import { LABELLED_POLICIES, TUNABLES } from "../tunables.ts";
import { LEAST_LABELS, LEAST_OF_EACH, type PolicyTuning, tunePolicy } from "./tune-policy.ts";

export interface TuneOptions {
  labels?: readonly string[];
  check?: LabelledCheck;
  /** How many false alarms one miss is worth. */
  missCost: number;
  /** What the policy file that is to be written already sets. */
  inForce?: PolicyChanges;
  onWarning: Warn;
}

export interface Tuning {
  schema: 1;
  synthetic: boolean;
  labelled: number;
  unmatched: number;
  objective: { minimises: "mistakes"; miss_cost: number };
  minimum: { labels: number; of_each: number };
  checks: PolicyTuning[];
  /** The labelled records by the model that scored them. */
  models: Counts;
  /** The recommended entries of a policy file. Null when no check has enough labels. */
  policy: (Thresholds & { model?: string }) | null;
}

export async function tune(logs: Logs, options: TuneOptions): Promise<Tuning> {
  const labelled = await labelledRecords(logs.table, findLabels(logs.input, options.labels), options.onWarning);
  const records = labelled.records.filter(({ policy }) => !options.check || checkOf(policy) === options.check);
  const checks = LABELLED_POLICIES.flatMap((policy) => {
    const own = records.filter((record) => record.policy === policy);
    return own.length > 0 ? tunePolicy(policy, own, options.missCost) : [];
  });
  const models = countsOf(records.map(({ model }) => [model, 1]));
  const [model, ...otherModels] = Object.keys(models);
  const pin = otherModels.length === 0 && (options.inForce?.model ?? model) === model && model;
  return {
    schema: 1,
    synthetic: records.some(({ synthetic }) => synthetic),
    labelled: records.length,
    unmatched: labelled.unmatched,
    objective: { minimises: "mistakes", miss_cost: options.missCost },
    minimum: { labels: LEAST_LABELS, of_each: LEAST_OF_EACH },
    checks,
    models,
    policy: checks.some(({ trial }) => trial)
      ? { ...(pin && { model: pin }), ...(await recommendedThresholds(logs, checks, options.inForce?.bars ?? {})) }
      : null,
  };
}

async function recommendedThresholds(
  { table }: Logs,
  checks: PolicyTuning[],
  inForce: Thresholds,
): Promise<Thresholds> {
  const thresholds: Thresholds = {};
  for (const { check, verdict, recommended } of checks) {
    // The ask thresholds may have been set one by one, which a shift from the defaults would flatten for no gain.
    if (recommended === null || (policyNamed(check).setting === "shift" && verdict !== "change")) continue;
    Object.assign(thresholds, TUNABLES[check].thresholdsAt(recommended));
  }
  const autoBefore = inForce.auto ?? checks.find(({ check }) => check === "gate")?.current;
  if (thresholds.auto === undefined || thresholds.auto === autoBefore) return thresholds;

  // These checks follow `auto` until they have a threshold of their own, and no label asked for them to move.
  for (const { name, ownAuto } of CHECKS) {
    if (!ownAuto) continue;
    const own = ownAuto as ThresholdName;
    const [latest] = await latestRecords(table, `"check" = '${name}' AND scored`, 1);
    const logged = latest && (latest.thresholds?.[own] ?? loggedSettings(latest).bars.auto);
    thresholds[own] ??= inForce[own] ?? inForce.auto ?? logged ?? autoBefore;
  }
  return thresholds;
}
