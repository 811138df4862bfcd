import { type PolicyName, policyNamed } from "../../../hook/checks/definitions.ts";
import { decimal } from "../../../hook/checks/signals.ts";
import { loggedSettings } from "../../replay/policy-settings.ts";
import { commonest, sumOf } from "../../report/counts.ts";
import type { LabelFigures } from "../../report/evidence.ts";
import type { LabelledRecord } from "../labelled-records.ts";
import { TUNABLES } from "../tunables.ts";
import { type Mix, mixOf } from "./mixed-scores.ts";
import { bestGain, type Gain } from "./paired-gain.ts";
import {
  type Case,
  costOfMistake,
  labelStatistics,
  precisionAndRecall,
  type ReliabilityRow,
  reliability,
  totalWeight,
} from "./statistics.ts";

export const LEAST_LABELS = 50;
export const LEAST_OF_EACH = 10;

export interface TrialFigures extends Pick<LabelFigures, "precision" | "recall"> {
  /** False alarms and misses for each record, with a miss counted at its cost. */
  mistakes: number;
}

export interface PolicyTuning extends LabelFigures {
  check: PolicyName;
  fire: number;
  quiet: number;
  reliability: ReliabilityRow[];
  setting: string;
  /** What most of the labelled records ran at. */
  current: number;
  /** `unconfirmed`: another value did better, but that may be chance, so the current one stays. */
  verdict: "change" | "keep" | "unconfirmed" | "too-few" | "mixed";
  recommended: number | null;
  /** The fewest further labels that would do, and how many of those must be of each kind. */
  needs: { labels: number; fire: number; quiet: number } | null;
  mix: Mix | null;
  /** The best other value, if any did better. */
  trial:
    | (Pick<Gain, "labels" | "sessions"> & { picked: number; as_current: TrialFigures; as_picked: TrialFigures })
    | null;
}

/** `models` is the mix among the labels of all checks, since a policy file pins one model for all. */
export function tunePolicy(
  policy: PolicyName,
  records: readonly LabelledRecord[],
  missCost: number,
  models?: Mix,
): PolicyTuning {
  const { setting, values, read } = TUNABLES[policy];
  const fire = records.filter(({ deserved }) => deserved).length;
  const quiet = records.length - fire;
  const logged = records.map(({ cohort }) => read(loggedSettings(cohort).bars));
  const current = Number(commonest(logged.map((value) => [value.toFixed(6), 1])));
  const figures = { check: policy, ...labelStatistics(records), fire, quiet, reliability: reliability(records) };
  const undecided = { ...figures, setting, current, recommended: null, needs: null, mix: null, trial: null };

  const mix = models ?? mixOf("wording", records);
  if (mix) return { ...undecided, verdict: "mixed", mix };
  const needs = labelsNeeded(records);
  if (needs.labels > 0) return { ...undecided, verdict: "too-few", needs };

  const at = (place: number): LabelledRecord[] =>
    records.map((record) => ({ ...record, fired: record.firesAt[place] ?? record.fired }));
  // Thresholds that were set one by one are at no single shift, so there the logged decisions stand.
  const cases = policyNamed(policy).setting === "shift" ? records : at(values.indexOf(current));
  const gain = bestGain(cases, missCost);
  if (!gain) return { ...undecided, verdict: "keep", recommended: current };

  const { place, labels, sessions, significant } = gain;
  const picked = values[place] as number;
  return {
    ...undecided,
    verdict: significant ? "change" : "unconfirmed",
    recommended: significant ? picked : current,
    trial: {
      picked,
      labels,
      sessions,
      as_current: trialFigures(cases, missCost),
      as_picked: trialFigures(at(place), missCost),
    },
  };
}

/** What one policy's labels lack before a threshold can be recommended. */
export function labelsNeeded(records: readonly LabelledRecord[]): NonNullable<PolicyTuning["needs"]> {
  const fire = records.filter(({ deserved }) => deserved).length;
  const lacking = {
    fire: Math.max(0, LEAST_OF_EACH - fire),
    quiet: Math.max(0, LEAST_OF_EACH - (records.length - fire)),
  };
  return { labels: Math.max(LEAST_LABELS - records.length, lacking.fire + lacking.quiet), ...lacking };
}

function trialFigures(cases: readonly Case[], missCost: number): TrialFigures {
  const cost = sumOf(cases, (one) => (one.fired === one.deserved ? 0 : costOfMistake(one, missCost)));
  return { ...precisionAndRecall(cases), mistakes: decimal(cost / totalWeight(cases)) };
}
