import { groupBy } from "../../../hook/group-by.ts";
import { type Estimate, sumOf } from "../../report/counts.ts";
import type { LabelFigures } from "../../report/evidence.ts";
import { type Side, weightedShare } from "./weighted-share.ts";

/** A labelled decision, which stands for `weight` records. */
export interface Case {
  deserved: boolean;
  fired: boolean;
  /** From 0 to 1. */
  score: number;
  weight: number;
}

export interface ReliabilityRow {
  from: number;
  to: number;
  labelled: number;
  mean_score: number;
  deserved: Estimate;
}

const BINS = 10;

const answered = (cases: readonly Case[], deserved: boolean): Case[] =>
  cases.filter((one) => one.deserved === deserved);
const weightsOf = (cases: readonly Case[]): number[] => cases.map(({ weight }) => weight);
export const totalWeight = (cases: readonly Case[]): number => sumOf(cases, ({ weight }) => weight);

/** What it costs to decide a case wrongly, with a false alarm counted as 1. */
export const costOfMistake = ({ weight, deserved }: Case, missCost: number): number =>
  weight * (deserved ? missCost : 1);

export function labelStatistics(cases: readonly Case[]): Omit<LabelFigures, "check"> {
  return { labelled: cases.length, ...precisionAndRecall(cases), brier: brierScore(cases), auc: areaUnderCurve(cases) };
}

export function precisionAndRecall(cases: readonly Case[]): Pick<LabelFigures, "precision" | "recall"> {
  const [fired, silent] = [cases.filter((one) => one.fired), cases.filter((one) => !one.fired)];
  return { precision: shareDeserved(fired), recall: weightedShare(side(fired, true), side(silent, true)) };
}

function side(pool: readonly Case[], deserved: boolean): Side {
  return { weights: weightsOf(answered(pool, deserved)), pool: weightsOf(pool) };
}

function shareDeserved(cases: readonly Case[]): Estimate | null {
  return weightedShare(side(cases, true), side(cases, false));
}

function brierScore(cases: readonly Case[]): number | null {
  if (cases.length === 0) return null;
  return sumOf(cases, ({ weight, score, deserved }) => weight * (score - Number(deserved)) ** 2) / totalWeight(cases);
}

/** The chance that a deserving record outscores one that is not. A tie counts half. */
function areaUnderCurve(cases: readonly Case[]): number | null {
  const byScore = groupBy(cases, ({ score }) => score);
  let [won, lost, fire, quiet] = [0, 0, 0, 0];
  for (const [, own] of [...byScore].sort(([left], [right]) => left - right)) {
    const tied = { fire: totalWeight(answered(own, true)), quiet: totalWeight(answered(own, false)) };
    won += tied.fire * (quiet + tied.quiet / 2);
    lost += tied.quiet * (fire + tied.fire / 2);
    fire += tied.fire;
    quiet += tied.quiet;
  }
  return fire > 0 && quiet > 0 ? won / (won + lost) : null;
}

/** How often each tenth of the scores deserved to fire. Tenths with no label are left out. */
export function reliability(cases: readonly Case[]): ReliabilityRow[] {
  return Array.from({ length: BINS }, (_, bin) => bin).flatMap((bin) => {
    const own = cases.filter(({ score }) => Math.min(BINS - 1, Math.floor(score * BINS)) === bin);
    const deserved = shareDeserved(own);
    if (!deserved) return [];
    const mean_score = sumOf(own, ({ weight, score }) => weight * score) / totalWeight(own);
    return { from: bin / BINS, to: (bin + 1) / BINS, labelled: own.length, mean_score, deserved };
  });
}
