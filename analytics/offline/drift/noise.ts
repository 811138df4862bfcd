import { decimal } from "../../../hook/checks/signals.ts";

/** Real repeats move this far in mid-range, and ever less toward 0 and 1. docs/cassettes.md has the measurements. */
const MID_RANGE = 0.04;
/** How far from either end the noise has grown to about two thirds of that. */
const SHOULDER = 0.16;
/** Jev answers in hundredths. */
const ROUNDING = 0.005;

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
