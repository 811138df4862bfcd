import type { PolicyName } from "../../../hook/checks/definitions.ts";
import { decimal } from "../../../hook/checks/signals.ts";
import { loggedSettings } from "../../replay/policy-settings.ts";
import { countsOf, sumOf } from "../../report/counts.ts";
import type { LabelFigures } from "../../report/evidence.ts";
import type { LabelledRecord } from "../labelled-records.ts";
import { TUNABLES } from "../tunables.ts";
import { splitSessions } from "./split-sessions.ts";
import {
  type Case,
  labelStatistics,
  precisionAndRecall,
  type ReliabilityRow,
  reliability,
  totalWeight,
} from "./statistics.ts";

export const LEAST_LABELS = 50;
export const LEAST_OF_EACH = 10;

export interface HeldOutFigures extends Pick<LabelFigures, "precision" | "recall"> {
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
  /** `unconfirmed`: the pick did worse on the held-out labels than the log did, so the current value stays. */
  verdict: "change" | "keep" | "unconfirmed" | "too-few";
  recommended: number | null;
  /** The fewest further labels that would do, and how many of those must be of each kind. */
  needs: { labels: number; fire: number; quiet: number } | null;
  trial: {
    split_by: "session" | "record";
    picked_on: number;
    held_out: number;
    picked: number;
    as_logged: HeldOutFigures;
    as_picked: HeldOutFigures;
  } | null;
}

/** Picks a value on one part of a policy's labelled records, and checks it on the rest. */
export function tunePolicy(policy: PolicyName, records: readonly LabelledRecord[], missCost: number): PolicyTuning {
  const { setting, values, read } = TUNABLES[policy];
  const fire = records.filter(({ deserved }) => deserved).length;
  const quiet = records.length - fire;
  const logged = records.map(({ cohort }) => read(loggedSettings(cohort).bars));
  // A key such as "1" would sort first in an object, whatever its count.
  const current = Number(Object.keys(countsOf(logged.map((value) => [value.toFixed(6), 1])))[0]);
  const figures = { check: policy, ...labelStatistics(records), fire, quiet, reliability: reliability(records) };

  const lacking = { fire: Math.max(0, LEAST_OF_EACH - fire), quiet: Math.max(0, LEAST_OF_EACH - quiet) };
  const needs = { labels: Math.max(LEAST_LABELS - records.length, lacking.fire + lacking.quiet), ...lacking };
  if (needs.labels > 0) {
    return { ...figures, setting, current, verdict: "too-few", recommended: null, needs, trial: null };
  }

  const mistakes = (cases: readonly Case[]): number =>
    decimal(
      sumOf(cases, ({ fired, deserved, weight }) => (fired === deserved ? 0 : weight * (deserved ? missCost : 1))) /
        totalWeight(cases),
    );
  const at = (part: readonly LabelledRecord[], place: number): Case[] =>
    part.map(({ deserved, score, weight, firesAt }) => ({ deserved, score, weight, fired: firesAt[place] as boolean }));
  const { by, pickOn, heldOut } = splitSessions(records);
  const costs = values.map((_, place) => mistakes(at(pickOn, place)));
  const least = Math.min(...costs);
  const best = values.filter((_, place) => costs[place] === least);
  // Of equally good values, the middle one has the most room on both sides. But a tie is no reason to move.
  const picked = best.includes(current) ? current : (best[Math.floor(best.length / 2)] as number);

  const check = (cases: readonly Case[]): HeldOutFigures => ({
    ...precisionAndRecall(cases),
    mistakes: mistakes(cases),
  });
  const [as_logged, as_picked] = [check(heldOut), check(at(heldOut, values.indexOf(picked)))];
  const verdict = picked === current ? "keep" : as_picked.mistakes > as_logged.mistakes ? "unconfirmed" : "change";
  return {
    ...figures,
    setting,
    current,
    verdict,
    recommended: verdict === "change" ? picked : current,
    needs: null,
    trial: { split_by: by, picked_on: pickOn.length, held_out: heldOut.length, picked, as_logged, as_picked },
  };
}
