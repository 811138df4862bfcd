import { hundredths } from "../../../analytics/labels/tunables.ts";
import { bestGain } from "../../../analytics/labels/tune/paired-gain.ts";
import { precisionAndRecall } from "../../../analytics/labels/tune/statistics.ts";
import { LEAST_OF_EACH } from "../../../analytics/labels/tune/tune-policy.ts";
import { Random } from "../../../fixtures/generator/random.ts";
import { population, sit, weighted } from "./simulated-review.ts";

/** The chance that a score deserves to fire, when `best` is the best threshold. */
export const edgeAt =
  (best, blur = 0.04) =>
  (score) =>
    1 / (1 + Math.exp((best - 0.005 - score) / blur));

/**
 * The shares of runs in which `tune` leaves `current` for a truly better value, and for any other. With `alike`, that share
 * of a session's labels follows one draw.
 */
export function moves(
  world,
  {
    runs,
    labels,
    seed = 0,
    size = 2000,
    risky = 0.2,
    sessions = 40,
    alike = 0,
    missCost = 1,
    current = 0.85,
    lowest = 50,
  },
) {
  const values = hundredths(lowest, 99);
  const moved = { right: 0, wrong: 0 };
  for (let run = 0; run < runs; run++) {
    const random = new Random(seed + run);
    const moods = Array.from({ length: sessions }, () => random.fraction());
    const records = population(random, size, world, risky, current).map((record) => {
      const session = random.integer(0, sessions - 1);
      return {
        ...record,
        session,
        deserved: random.chance(alike) ? moods[session] < world(record.score) : record.deserved,
      };
    });
    const cases = weighted(records, sit(records, [], labels)).map((one) => ({
      ...one,
      firesAt: values.map((value) => one.score >= value),
    }));
    const gain = bestGain(cases, missCost);
    if (!gain?.significant || cases.filter(({ deserved }) => deserved).length < LEAST_OF_EACH) continue;
    const cost = (value) =>
      records.reduce((sum, { score }) => sum + (score >= value ? 1 - world(score) : missCost * world(score)), 0);
    moved[cost(values[gain.place]) < cost(current) - 1e-6 ? "right" : "wrong"]++;
  }
  return { right: moved.right / runs, wrong: moved.wrong / runs };
}

/** The mean recall that the labels show when one answer in a hundred is wrong: a slip, or an error that is repeated. */
export function recallUnderSlips({ runs, labels, size, seed = 0 }) {
  const recall = { careful: 0, slipping: 0, repeating: 0 };
  for (let run = 0; run < runs; run++) {
    const random = new Random(seed + run);
    const records = population(random, size, edgeAt(0.8, 0.02), 0.035);
    const misjudged = new Set(records.filter(() => random.chance(0.01)));
    const errs = { careful: () => false, slipping: () => random.chance(0.01), repeating: (one) => misjudged.has(one) };
    for (const [name, slips] of Object.entries(errs)) {
      recall[name] +=
        precisionAndRecall(weighted(records, sit(records, [], labels, undefined, slips))).recall.value / runs;
    }
  }
  return recall;
}
