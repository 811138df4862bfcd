import { deviationAt } from "./noise.ts";

/** How often noise alone may fail one family of comparisons: the signals' means, their spreads, or the flips. */
const FALSE_ALARMS = 0.01;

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
