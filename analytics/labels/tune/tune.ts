import { CHECKS, policyNamed } from "../../../hook/checks/definitions.ts";
import type { ThresholdName, Thresholds } from "../../../hook/checks/thresholds.ts";
import { canonicalModel, pinnedName } from "../../../hook/jev/model-name.ts";
import type { PolicyChanges } from "../../../hook/options/policy-file.ts";
import type { Logs } from "../../load/load-logs.ts";
import { warn } from "../../output/present.ts";
import { checkOf, loggedSettings } from "../../replay/policy-settings.ts";
import { type Counts, countsOf } from "../../report/counts.ts";
import { latestRecords, type StoredRecord } from "../../table/read-records.ts";
import { findLabels } from "../find-labels.ts";
import type { LabelledCheck } from "../label.ts";
import { labelledRecords } from "../labelled-records.ts";
import { type PickedLabels, pickedLabels } from "../picked-labels.ts";
import { LABELLED_POLICIES, TUNABLES } from "../tunables.ts";
import { type Effect, effectsOf } from "./effects.ts";
import { mixOf } from "./mixed-scores.ts";
import { LEAST_LABELS, LEAST_OF_EACH, type PolicyTuning, tunePolicy } from "./tune-policy.ts";

/** These checks follow `auto` until they have a threshold of their own. */
const FOLLOWERS = CHECKS.flatMap(({ name, ownAuto }) =>
  ownAuto ? { check: name, own: ownAuto as ThresholdName } : [],
);

export interface TuneOptions {
  labels?: readonly string[];
  check?: LabelledCheck;
  /** How many false alarms one miss is worth. */
  missCost: number;
  /** What the policy file that is to be written already sets. */
  inForce?: PolicyChanges;
}

export interface Tuning {
  schema: 1;
  synthetic: boolean;
  labelled: number;
  unmatched: number;
  objective: { minimises: "mistakes"; miss_cost: number };
  minimum: { labels: number; of_each: number };
  checks: PolicyTuning[];
  picked: PickedLabels[];
  /** The labelled records by the model that scored them. */
  models: Counts;
  /** The name that pins that model where it was asked. Null when the logs show no single such name. */
  pin: string | null;
  /** The recommended entries of a policy file. Null when no check has a recommendation. */
  policy: (Thresholds & { model?: string }) | null;
  /** What a policy that moves a threshold would have done in these logs. */
  effects: Effect[];
}

export async function tune(logs: Logs, options: TuneOptions): Promise<Tuning> {
  const labelled = await labelledRecords(logs.table, findLabels(logs.input, options.labels), warn);
  const records = labelled.records.filter(({ policy }) => !options.check || checkOf(policy) === options.check);
  const mix = mixOf("model", records);
  const checks = LABELLED_POLICIES.flatMap((policy) => {
    const own = records.filter((record) => record.policy === policy);
    return own.length > 0 ? tunePolicy(policy, own, options.missCost, mix) : [];
  });
  const models = countsOf(records.map(({ model }) => [model, 1]));
  const pins = new Set(Object.keys(models).map(pinnedName));
  const pin = (pins.size === 1 && [...pins][0]) || null;
  const { model: named = pin, bars: inForce = {} } = options.inForce ?? {};
  const model = pin && named && canonicalModel(named) === canonicalModel(pin) && named;
  const thresholds =
    checks.some(({ recommended }) => recommended !== null) && (await recommendedThresholds(logs, checks, inForce));
  const moves = checks.some(({ verdict }) => verdict === "change");
  return {
    schema: 1,
    synthetic: records.some(({ synthetic }) => synthetic),
    labelled: records.length,
    unmatched: labelled.unmatched,
    objective: { minimises: "mistakes", miss_cost: options.missCost },
    minimum: { labels: LEAST_LABELS, of_each: LEAST_OF_EACH },
    checks,
    picked: await pickedLabels(logs.table, labelled.loaded, options.check),
    models,
    pin,
    policy: thresholds ? { ...(model && { model }), ...thresholds } : null,
    effects: thresholds && moves ? await effectsOf(logs, thresholds) : [],
  };
}

async function recommendedThresholds({ table }: Logs, checks: PolicyTuning[], file: Thresholds): Promise<Thresholds> {
  const inForce: Thresholds = { ...Object.fromEntries(FOLLOWERS.map(({ own }) => [own, file.auto])), ...file };
  const thresholds: Thresholds = {};
  for (const { check, verdict, recommended } of checks) {
    // The ask thresholds may have been set one by one, which a shift from the defaults would flatten for no gain.
    if (recommended === null || (policyNamed(check).setting === "shift" && verdict !== "change")) continue;
    const ranUnder = { ...(await latestJudged(table, checkOf(check)))?.thresholds, ...file };
    const entries = Object.entries(TUNABLES[check].thresholdsAt(recommended, ranUnder)) as [ThresholdName, number][];
    // The file may have moved on since these records, and to put it back would be a move without evidence.
    for (const [name, value] of entries) thresholds[name] = verdict === "change" ? value : (inForce[name] ?? value);
  }
  const autoBefore = inForce.auto ?? checks.find(({ check }) => check === "gate")?.current;
  if (thresholds.auto === undefined || thresholds.auto === autoBefore) return thresholds;

  // No label asked for these to move along.
  for (const { check, own } of FOLLOWERS) {
    const latest = await latestJudged(table, check);
    const logged = latest && (latest.thresholds?.[own] ?? loggedSettings(latest).bars.auto);
    thresholds[own] ??= inForce[own] ?? logged ?? autoBefore;
  }
  return thresholds;
}

async function latestJudged(table: Logs["table"], check: string): Promise<StoredRecord | undefined> {
  return (await latestRecords(table, `"check" = '${check}' AND scored`, 1))[0];
}
