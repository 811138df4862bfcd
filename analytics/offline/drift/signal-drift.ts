import { decimal } from "../../../hook/checks/signals.ts";
import { NOISE } from "../../replay/noise.ts";

/** Taking that as two standard deviations is generous: most repeated answers move by 0.01 or not at all. */
const DEVIATION = NOISE / 2;
/** Three standard errors, so that twenty signals that only jitter seldom raise an alarm between them. */
const ERRORS = 3;
/** With enough requests any shift is certain, and one below this still changes next to nothing. */
const SMALLEST_SHIFT = 0.02;
const LEAP = 3 * NOISE;

export interface SignalDrift {
  signal: string;
  /** The distinct requests that were answered both times. */
  pairs: number;
  mean_shift: number;
  largest_move: number;
  beyond_noise: number;
  /** `shifted`: the answers moved one way. `scattered`: some moved too far, though not together. */
  verdict: "noise" | "shifted" | "scattered";
}

/** `moves` holds, for each request, the new score less the old. */
export function signalDrift(signal: string, moves: readonly number[]): SignalDrift {
  const pairs = moves.length;
  const mean = (of: (move: number) => number): number => moves.reduce((sum, move) => sum + of(move), 0) / pairs;
  const shift = mean((move) => move);
  const largest = decimal(moves.reduce((most, move) => (Math.abs(move) > Math.abs(most) ? move : most), 0));
  const shifted = Math.abs(decimal(shift)) > Math.max(SMALLEST_SHIFT, (ERRORS * DEVIATION) / Math.sqrt(pairs));
  const spreadsTooFar = Math.sqrt(mean((move) => move ** 2)) > DEVIATION * (1 + ERRORS / Math.sqrt(2 * pairs));
  return {
    signal,
    pairs,
    mean_shift: Number(shift.toFixed(4)),
    largest_move: largest,
    beyond_noise: moves.filter(isBeyondNoise).length,
    verdict: shifted ? "shifted" : spreadsTooFar || Math.abs(largest) >= LEAP ? "scattered" : "noise",
  };
}

export function isBeyondNoise(move: number): boolean {
  return decimal(Math.abs(move)) > NOISE;
}
