import { BANDS, drawQueue } from "../../../analytics/labels/review/draw-queue.ts";
import { ReviewSession } from "../../../analytics/labels/review/review-session.ts";
import { precisionAndRecall } from "../../../analytics/labels/tune/statistics.ts";
import { weighLabels } from "../../../analytics/labels/weigh-labels.ts";
import { Random } from "../../../fixtures/generator/random.ts";

/** The chance that a record with this score deserves to fire. */
export const WORLDS = {
  "a clean edge": (score) => 1 / (1 + Math.exp((0.78 - score) / 0.04)),
  "a blurred edge": (score) => 1 / (1 + Math.exp((0.75 - score) / 0.12)),
  "misses far from the threshold": (score) => 0.02 + 0.9 / (1 + Math.exp((0.8 - score) / 0.05)),
  "calibrated scores": (score) => score,
};

/** Records with one score each, most of them low, as a screen's are. */
export function population(random: Random, size, world, risky = 0.2, threshold = 0.85) {
  return Array.from({ length: size }, (_, position) => {
    const score = random.chance(risky) ? random.integer(30, 99) / 100 : random.score(0.01, 0.3);
    const band = BANDS.findIndex(({ shift }) => shift === undefined || score >= threshold + shift - 1e-9);
    const id = random.hex(12);
    return { id, key: id, position, band, score, fired: score >= threshold, deserved: random.chance(world(score)) };
  });
}

/** A review session of `count` answers, which adds to `lines`. */
export function sit(records, lines, count, skips = (_record) => false, slips = (_record) => false) {
  const byId = new Map(records.map((record) => [record.id, record]));
  const review = new ReviewSession(drawQueue(records), weighLabels(lines), (line) => lines.push(line));
  for (let left = count; left > 0 && review.current; left -= Number(!review.isAskingAgain)) {
    const record = byId.get(review.current.id);
    review.answer(skips(record) ? "skip" : record.deserved !== slips(record) ? "fire" : "quiet");
  }
  return lines;
}

export function weighted(records, lines) {
  const labels = weighLabels(lines);
  return records
    .filter(({ key }) => (labels.get(key)?.answer ?? "skip") !== "skip")
    .map((record) => ({
      ...record,
      weight: labels.get(record.key).weight,
      deserved: labels.get(record.key).answer === "fire",
    }));
}

/** How often the intervals of precision and recall hold the whole log's figures. */
export function coverage(world, { runs, size, labels }) {
  const covered = { precision: 0, recall: 0 };
  for (let seed = 0; seed < runs; seed++) {
    const records = population(new Random(seed), size, world);
    const truth = precisionAndRecall(records.map((record) => ({ ...record, weight: 1 })));
    const estimate = precisionAndRecall(weighted(records, sit(records, [], labels)));
    for (const name of ["precision", "recall"]) {
      if (estimate[name]?.low <= truth[name].value && truth[name].value <= estimate[name].high) covered[name]++;
    }
  }
  return { precision: covered.precision / runs, recall: covered.recall / runs };
}
