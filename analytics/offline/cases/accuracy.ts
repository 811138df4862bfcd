import { type Check, type NamedPolicy, type PolicyName, policyNamed } from "../../../hook/checks/definitions.ts";
import type { AllThresholds, Thresholds } from "../../../hook/checks/thresholds.ts";
import type { Settings } from "../../../hook/options/settings.ts";
import { TUNABLES } from "../../labels/tunables.ts";
import { OUTCOMES_OF } from "../../replay/outcome.ts";
import { policyOf } from "../../replay/policy-settings.ts";
import type { Estimate } from "../../report/counts.ts";
import { wilsonInterval } from "../../report/wilson.ts";
import { CRASHED } from "./play-case.ts";
import { isFiring, type Result, shouldFire } from "./verdict.ts";

export interface Accuracy {
  true_positives: number;
  false_positives: number;
  false_negatives: number;
  true_negatives: number;
  precision: Estimate | null;
  recall: Estimate | null;
}

export interface CheckAccuracy extends Accuracy {
  /** The threshold that `thresholds` moves, and where it stands. */
  setting: string;
  threshold: number;
  thresholds: (Accuracy & { threshold: number })[];
}

/** Over the cases of one check that have a verdict and say whether it should fire. */
export function accuracyOf(check: Check, results: readonly Result[], settings: Settings): CheckAccuracy {
  const { setting, values, read, thresholdsAt } = TUNABLES[policyFor(check, settings)];
  const counted = results.filter(
    ({ verdict, outcome, testCase }) =>
      verdict !== "unanswered" && outcome !== CRASHED && shouldFire(testCase.expect) !== undefined,
  );
  const inForce = { setting, threshold: read(settings.bars), ...tally(counted, ({ outcome }) => isFiring(outcome)) };
  if (counted.some(({ record }) => record?.signals)) {
    const thresholds = values
      .filter(isWorthARow)
      .map((threshold) => ({ threshold, ...tally(counted, firesAt(check, thresholdsAt(threshold, settings.bars))) }));
    return { ...inForce, thresholds };
  }
  // The cases that rules decide are the easy ones, so figures over those alone would flatter.
  const isWaiting = results.some(({ verdict }) => verdict === "unanswered");
  return { ...inForce, ...(isWaiting && { precision: null, recall: null }), thresholds: [] };
}

/** Tenths, and twentieths at the top, where most thresholds stand. */
const isWorthARow = (value: number): boolean => Math.round(value * 100) % (value > 0.7 ? 5 : 10) === 0;

const policyFor = (check: Check, { gate }: Settings): PolicyName =>
  policyOf({ check, scored: true, policy: { mode: gate } }) as PolicyName;

function firesAt(check: Check, moved: Thresholds): (result: Result) => boolean {
  // Most cases share one settings object.
  let latest: { settings: Settings; policy: NamedPolicy; thresholds: AllThresholds } | undefined;
  return ({ record, outcome, settings }) => {
    if (!record?.signals) return isFiring(outcome);
    if (latest?.settings !== settings) {
      latest = {
        settings,
        policy: policyNamed(policyFor(check, settings)),
        thresholds: { ...settings.bars, ...moved },
      };
    }
    const { decision } = latest.policy.decide(record.signals, latest.thresholds, record.policy ?? {});
    return isFiring(OUTCOMES_OF[latest.policy.name].of(decision));
  };
}

function tally(results: readonly Result[], fires: (result: Result) => boolean): Accuracy {
  const counts = { true_positives: 0, false_positives: 0, false_negatives: 0, true_negatives: 0 };
  for (const result of results) {
    if (shouldFire(result.testCase.expect)) counts[fires(result) ? "true_positives" : "false_negatives"]++;
    else counts[fires(result) ? "false_positives" : "true_negatives"]++;
  }
  const { true_positives: hits, false_positives, false_negatives } = counts;
  return {
    ...counts,
    precision: estimate(hits, hits + false_positives),
    recall: estimate(hits, hits + false_negatives),
  };
}

function estimate(count: number, of: number): Estimate | null {
  return of > 0 ? { value: count / of, ...wilsonInterval(count / of, of) } : null;
}
