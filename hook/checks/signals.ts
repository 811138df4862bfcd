import type { SignalName } from "../vocabulary.ts";

export type Signals = Partial<Record<SignalName, number>>;

/** An absent signal is no evidence. As NaN, every comparison on it is false. */
export function score(signal: number | undefined): number {
  return signal ?? Number.NaN;
}

/** The largest of three signals that is present. */
export function largest(first?: number, second?: number, third?: number): number {
  return larger(larger(score(first), score(second)), score(third));
}

function larger(left: number, right: number): number {
  return right > left || Number.isNaN(left) ? right : left;
}

/**
 * The decimal that a sum or difference of scores stands for. Jev answers in hundredths, so ties with a threshold are
 * common, and in floating point `1 - 0.9` falls just short of `0.1`.
 */
export function decimal(value: number): number {
  return Math.round(value * 1e9) / 1e9;
}

/** As sure of no as `threshold` is of yes. */
export function isFirmNo(signal: number, threshold: number): boolean {
  return signal <= decimal(1 - threshold);
}
