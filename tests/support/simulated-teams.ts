import { testChanges } from "../../analytics/report/changes.ts";
import { findOutliers } from "../../analytics/report/outliers.ts";
import { Random } from "../../fixtures/generator/random.ts";

// Teams whose truth is known. Everyone's calls are stopped at the same rate, but for the first source's `factor`.

const RULE_SHARE = 0.3;

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());
const aroundOne = (random, spread) => Math.exp(spread * normal(random) - spread ** 2 / 2);

/** By how much a session's own rate differs from its source's. Each has the mean 1. */
export const CLUSTERINGS = {
  none: () => 1,
  mild: (random) => aroundOne(random, 0.5),
  strong: (random) => aroundOne(random, 1),
  // One session in twenty holds 60% of the trips.
  bursts: (random) => (random.chance(0.05) ? 12 : 0.4 / 0.95),
};

function binomial(random, trials, chance) {
  const gap = () => 1 + Math.floor(Math.log(1 - random.fraction()) / Math.log(1 - Math.min(chance, 0.999)));
  let count = 0;
  if (chance > 0) for (let at = gap(); at <= trials; at += gap()) count++;
  return count;
}

/**
 * An even team has 20 sessions a source, of 100 calls on average. In an uneven one the sources have 1 to 80 sessions,
 * their usual session has 10 to 1,000 calls, and a fifth of them have no key. A real outlier is always like the even.
 */
function simulateTeam(random, { sources, clustering, uneven, rate, factor }) {
  return Array.from({ length: sources }, (_, source) => {
    const isUneven = uneven && (source > 0 || factor === 1);
    const sessions = isUneven ? Math.floor(81 ** random.fraction()) : 20;
    const usualCalls = isUneven ? 10 * 100 ** random.fraction() : 100;
    const coverage = isUneven && random.chance(0.2) ? 0 : 1;
    return Array.from({ length: sessions }, () => {
      const calls = Math.ceil(usualCalls * aroundOne(random, 1));
      const own = rate * (source === 0 ? factor : 1) * CLUSTERINGS[clustering](random);
      const byRule = binomial(random, calls, own * RULE_SHARE);
      const byModel = binomial(random, calls - byRule, own * (1 - RULE_SHARE) * coverage);
      return { kind: "", calls, coverage, byRule, byModel, stopped: byRule + byModel };
    });
  });
}

/** The share of reports that name anyone, that name the first source, and whose interval for it holds its true rate. */
export function simulateReports({ seed, runs, rate = 0.01, factor = 1, ...team }) {
  const random = new Random(seed);
  const reports = Array.from({ length: runs }, () => findOutliers(simulateTeam(random, { ...team, rate, factor })));
  const shareWhere = (holds) => reports.filter(holds).length / runs;
  return {
    anyone: shareWhere((verdicts) => verdicts.some(({ outlier }) => outlier)),
    first: shareWhere(([{ outlier }]) => outlier),
    covered: shareWhere(([{ trip_rate }]) => trip_rate.low <= rate * factor && rate * factor <= trip_rate.high),
  };
}

/** For each rate that `--compare` tests: how often it happens, and the occasions for it in a session of 100 calls. */
const RATES = [
  [0.01, 100],
  [0.03, 100],
  [0.3, 5],
  [0.02, 10],
  [0.1, 3],
  [0.3, 3],
  [0.01, 50],
];

/** The share of comparisons that find any change, and one in trips, when only the trips' rate moved by `factor`. */
export function simulateComparisons({ seed, runs, sessions: [before, now], clustering, factor = 1 }) {
  const random = new Random(seed);
  const period = (sessions, tripFactor) => {
    const sizes = Array.from({ length: sessions }, () => aroundOne(random, 1));
    return RATES.map(([rate, occasions], place) =>
      sizes.map((size) => {
        const exposure = Math.round(occasions * size);
        const own = rate * (place === 0 ? tripFactor : 1) * CLUSTERINGS[clustering](random);
        return { count: binomial(random, exposure, own), exposure };
      }),
    );
  };
  const comparisons = Array.from({ length: runs }, () => {
    const [earlier, later] = [period(before, 1), period(now, factor)];
    return testChanges(earlier.map((tallies, place) => ({ before: tallies, now: later[place] })));
  });
  const shareWhere = (holds) => comparisons.filter(holds).length / runs;
  return {
    any: shareWhere((changes) => changes.some(({ beyond_chance }) => beyond_chance)),
    trips: shareWhere(([{ beyond_chance }]) => beyond_chance),
  };
}
