import { merged } from "../../../hook/checks/definitions.ts";
import { decimal } from "../../../hook/checks/signals.ts";
import type { JevRequest } from "../../../hook/jev/decision-model.ts";

/** Real repeats move this far in mid-range, and ever less toward 0 and 1. docs/cassettes.md has the measurements. */
const MID_RANGE = 0.04;
/** How far from either end the noise has grown to about two thirds of that. */
const SHOULDER = 0.16;
/** Jev answers in hundredths. */
const ROUNDING = 0.005;
/** How often noise alone may fail one family of comparisons: the signals' means, their spreads, or the flips. */
const FALSE_ALARMS = 0.01;

/** The standard deviation of the gap between two of Jev's answers to one request, when they lie around this score. */
export function deviationAt(score: number): number {
  const fromEnd = Math.min(score, 1 - score);
  return Math.hypot(ROUNDING, MID_RANGE * (1 - Math.exp(-((fromEnd / SHOULDER) ** 2))));
}

/** The scores that a repeat of this one stays within 19 times in 20. */
export function noiseAround(score: number): [low: number, high: number] {
  const reach = Math.round(200 * deviationAt(score)) / 100;
  return [decimal(score - reach), decimal(score + reach)];
}

/** The signals that are the probability of a question's top levels. One of them has its question's name. */
const TOP_LEVEL_SIGNALS: string[] = Object.values(merged("topLevels")).map(({ signal }) => signal);

/** A signal's highest score. Scores and thresholds are divided by it, so that one measure of noise fits every signal. */
export function topOf(signal: string, requests: readonly JevRequest[]): number {
  const question = requests.find(({ questions }) => Object.hasOwn(questions, signal))?.questions[signal];
  const isLevel = question?.type === "score" && !TOP_LEVEL_SIGNALS.includes(signal);
  return isLevel ? Math.max(1, question.criteria.length - 1) : 1;
}

/** One signal's old and new score for the same request. */
export interface Move {
  signal: string;
  from: number;
  to: number;
}

/** Where a move lies. Going by the old score would take a lucky high answer's return to its mean for a fall. */
export const middleOf = ({ from, to }: Move): number => (from + to) / 2;

/** The move in standard deviations of the noise at its score. */
export const deviationsOf = (move: Move): number => (move.to - move.from) / deviationAt(middleOf(move));

/** The standard deviations that noise seldom passes in any of so many tries. One passes `z` with a chance under `exp(-z²/2)`. */
export function limitFor(comparisons: number): number {
  return Math.sqrt(2 * Math.log(Math.max(1, comparisons) / FALSE_ALARMS));
}
