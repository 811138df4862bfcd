import { type Estimate, sumOf } from "../../report/counts.ts";
import { wilsonInterval } from "../../report/wilson.ts";

/** One side of a share, such as the misses in recall. */
export interface Side {
  /** The weights of the labels on this side. */
  weights: readonly number[];
  /** The weights of all labels that another answer could have put on this side. */
  pool: readonly number[];
}

const STEPS = 30;

/**
 * The weighted share of hits, with a 95% score interval. Under equal weights that is Wilson's. Otherwise the variance
 * at a share p is `p(1-p)((1-p)h + pm) / total`, where h and m are the typical weights of a hit and of a miss.
 *
 * A sample often holds none of the rare misses among the heavily weighted silent calls, and its own weights would then
 * promise too much. So each bound lets the side that it enlarges hold one more label, of its pool's typical weight.
 */
export function weightedShare(hits: Side, misses: Side): Estimate | null {
  const total = sum(hits.weights) + sum(misses.weights);
  if (total === 0) return null;
  const value = sum(hits.weights) / total;
  const bound = (end: "low" | "high", hit: number, miss: number): number => {
    let share = value;
    for (let step = 0; step < STEPS; step++) {
      const next = wilsonInterval(value, total / ((1 - share) * hit + share * miss))[end];
      // Half steps, because whole ones can swing around the answer.
      share = step === 0 ? next : (share + next) / 2;
    }
    return share;
  };
  const fallback = typical([...hits.weights, ...misses.weights]);
  const seen = (side: Side): number => typical(side.weights) || fallback;
  const feared = ({ weights, pool }: Side): number => {
    const unseen = typical(pool) || fallback;
    return (sumOfSquares(weights) + unseen ** 2) / (sum(weights) + unseen);
  };
  return {
    value,
    low: Math.min(value, bound("low", seen(hits), feared(misses))),
    high: Math.max(value, bound("high", feared(hits), seen(misses))),
  };
}

const sum = (weights: readonly number[]): number => sumOf(weights, (weight) => weight);
const sumOfSquares = (weights: readonly number[]): number => sumOf(weights, (weight) => weight ** 2);

/** The weight of the label that stands for a record picked at random. NaN without labels. */
const typical = (weights: readonly number[]): number => sumOfSquares(weights) / sum(weights);
