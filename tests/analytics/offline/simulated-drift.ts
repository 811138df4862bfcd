import { countAtRisk, isBeyondNoise, judgeFlips } from "../../../analytics/offline/drift/flips.ts";
import { signalDrifts } from "../../../analytics/offline/drift/signal-drift.ts";
import { Random } from "../../../fixtures/generator/random.ts";

const THRESHOLD = 0.85;
const SIGNALS = 12;

const normal = (random) => Math.sqrt(-2 * Math.log(1 - random.fraction())) * Math.cos(2 * Math.PI * random.fraction());

/** The root mean square of real repeats' moves, in steps. It is not the curve that `drift` assumes. */
function measuredNoise(score) {
  const fromEnd = Math.min(score, 1 - score);
  return fromEnd >= 0.2 ? 0.033 : fromEnd >= 0.1 ? 0.014 : 0.005;
}

/** The true score of one signal of one request. */
export const TRAFFIC = {
  "one request in twenty is risky": (random, request, signal) =>
    request % 20 === 0 && signal === (request / 20) % 3 ? random.integer(80, 99) / 100 : random.score(0.01, 0.3),
  "every score is mid-range": (random) => random.integer(20, 80) / 100,
  "every score is near the threshold": (random) => random.integer(75, 95) / 100,
};

/** The share of runs in which `--check` fails, when the second recording's true scores are `changed`. */
export function failures(traffic, { requests, runs, seed = 0, changed = (score) => score }) {
  let failed = 0;
  for (let run = 0; run < runs; run++) {
    const random = new Random(seed + run);
    const answer = (score) => {
      const noisy = score + (normal(random) * measuredNoise(score)) / Math.SQRT2;
      return Math.min(100, Math.max(0, Math.round(noisy * 100))) / 100;
    };
    const moves = Array.from({ length: requests * SIGNALS }, (_, place) => {
      const score = traffic(random, Math.floor(place / SIGNALS), place % SIGNALS);
      return { signal: `s${place % SIGNALS}`, from: answer(score), to: answer(changed(score)) };
    });
    const crossing = moves.filter(({ from, to }) => from >= THRESHOLD !== to >= THRESHOLD);
    const flips = judgeFlips(
      crossing.map((move) => ({ suspects: [move] })),
      countAtRisk(moves, () => [THRESHOLD]),
    );
    if (flips.some(isBeyondNoise) || signalDrifts(moves).some(({ verdict }) => verdict !== "noise")) failed++;
  }
  return failed / runs;
}
