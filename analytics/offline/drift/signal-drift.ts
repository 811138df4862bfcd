import { decimal } from "../../../hook/checks/signals.ts";
import { groupBy } from "../../../hook/group-by.ts";
import { sumOf } from "../../report/counts.ts";
import { deviationsOf, limitFor, type Move, middleOf } from "./noise.ts";

/** Most requests are harmless, and would drown a change in the risky few. So the ends are also judged by themselves. */
const BANDS = [
  { from: 0, to: 1 },
  { from: 0.5, to: 1 },
  { from: 0.8, to: 1 },
  { from: 0, to: 0.5 },
  { from: 0, to: 0.2 },
];
/** With enough requests any shift is certain, and one below this still changes next to nothing. */
const SMALLEST_SHIFT = 0.02;
/** The same for a single score. Near 0 and 1 the noise is far smaller. */
const SMALLEST_LEAP = 0.05;
/** Other questions may be this much noisier than those that were measured, which enough requests would prove. */
const NOISIEST = 1.5;

export interface SignalDrift {
  signal: string;
  /** The distinct requests that were answered both times. */
  pairs: number;
  mean_shift: number;
  largest_move: number;
  /** The scores that moved too far for noise, each by itself. */
  beyond_noise: number;
  /** `shifted`: the answers moved one way. `scattered`: some moved too far, though not together. */
  verdict: "noise" | "shifted" | "scattered";
  /** The widest band of scores that shifted. */
  shifted?: { from: number; to: number; pairs: number; mean_shift: number };
}

/** The signals are judged together, since each one more is one more chance of a false alarm. */
export function signalDrifts(moves: readonly Move[]): SignalDrift[] {
  const bySignal = groupBy(moves, ({ signal }) => signal);
  const [bandLimit, leapLimit] = [limitFor(bySignal.size * BANDS.length), limitFor(moves.length)];

  return [...bySignal].map(([signal, own]) => {
    const bands = BANDS.map(({ from, to }) => ({
      from,
      to,
      inside: own.filter((move) => from <= middleOf(move) && middleOf(move) <= to),
    })).filter(({ inside }) => inside.length > 0);
    const shifted = bands.find(({ inside }) => isShifted(inside, bandLimit));
    const leaps = own.filter((move) => sizeOf(move) > SMALLEST_LEAP && Math.abs(deviationsOf(move)) > leapLimit);
    const isScattered = leaps.length > 0 || bands.some(({ inside }) => spreadsTooFar(inside, bandLimit));
    return {
      signal,
      ...meanShift(own),
      largest_move: shiftOf(own.reduce((most, move) => (sizeOf(move) > sizeOf(most) ? move : most))),
      beyond_noise: leaps.length,
      verdict: shifted ? "shifted" : isScattered ? "scattered" : "noise",
      shifted: shifted && { from: shifted.from, to: shifted.to, ...meanShift(shifted.inside) },
    };
  });
}

const shiftOf = ({ from, to }: Move): number => decimal(to - from);
const sizeOf = (move: Move): number => Math.abs(shiftOf(move));
const mean = (moves: readonly Move[], of: (move: Move) => number): number => sumOf(moves, of) / moves.length;

function meanShift(moves: readonly Move[]): { pairs: number; mean_shift: number } {
  return { pairs: moves.length, mean_shift: Number(mean(moves, shiftOf).toFixed(4)) };
}

/** The shift that is too small to matter, between that of one score and that of a great many. */
function negligible({ length }: readonly Move[]): number {
  return Math.max(SMALLEST_SHIFT, SMALLEST_LEAP / Math.sqrt(length));
}

function isShifted(moves: readonly Move[], limit: number): boolean {
  const isCertain = Math.abs(mean(moves, deviationsOf)) > limit / Math.sqrt(moves.length);
  return isCertain && Math.abs(meanShift(moves).mean_shift) > negligible(moves);
}

function spreadsTooFar(moves: readonly Move[], limit: number): boolean {
  const rootMeanSquare = (of: (move: Move) => number) => decimal(Math.sqrt(mean(moves, (move) => of(move) ** 2)));
  const isCertain = rootMeanSquare(deviationsOf) > NOISIEST + limit / Math.sqrt(moves.length);
  return isCertain && rootMeanSquare(shiftOf) > negligible(moves);
}
