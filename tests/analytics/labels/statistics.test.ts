import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { labelStatistics, reliability } from "../../../analytics/labels/tune/statistics.ts";
import { wilsonInterval } from "../../../analytics/report/wilson.ts";
import { hasOutsideData, outsideData, readJsonLines } from "../../support/paths.ts";
import { record } from "../../support/records.ts";
import { reportJson, writeFiles } from "../../support/run-report.ts";

function bruteForceAuc(cases) {
  let [won, pairs] = [0, 0];
  for (const high of cases.filter(({ deserved }) => deserved)) {
    for (const low of cases.filter(({ deserved }) => !deserved)) {
      pairs += high.weight * low.weight;
      won += (high.weight * low.weight * (Math.sign(high.score - low.score) + 1)) / 2;
    }
  }
  return pairs > 0 ? won / pairs : null;
}

const anyCases = fc.array(
  fc.record({
    deserved: fc.boolean(),
    fired: fc.boolean(),
    score: fc.integer({ min: 0, max: 10 }).map((tenths) => tenths / 10),
    weight: fc.integer({ min: 1, max: 5000 }),
  }),
  { maxLength: 40 },
);

test("a small weighted case, worked out in full", () => {
  const cases = [
    { deserved: true, fired: true, score: 0.9, weight: 3 },
    { deserved: false, fired: true, score: 1, weight: 1 },
    { deserved: true, fired: false, score: 0.3, weight: 2 },
    { deserved: false, fired: false, score: 0.3, weight: 4 },
  ];
  const { precision, recall, brier, auc } = labelStatistics(cases);
  expect([precision.value, recall.value, auc]).toEqual([3 / 4, 3 / 5, (3 * 4 + (2 * 4) / 2) / 25]);
  expect(brier).toBeCloseTo((3 * 0.01 + 1 + 2 * 0.49 + 4 * 0.09) / 10, 12);
  expect(reliability(cases)).toMatchObject([
    { from: 0.3, labelled: 2, deserved: { value: 1 / 3 } },
    { from: 0.9, to: 1, labelled: 2, mean_score: 0.925, deserved: { value: 3 / 4 } },
  ]);
});

test("AUC equals the count over all pairs, and an interval holds its value", () => {
  fc.assert(
    fc.property(anyCases, (cases) => {
      const { auc, precision, recall } = labelStatistics(cases);
      expect(auc).toBe(bruteForceAuc(cases));
      for (const { low, value, high } of [precision, recall].filter(Boolean)) {
        expect(low >= 0 && low <= value && value <= high && high <= 1 && low < high).toBe(true);
      }
    }),
  );
});

test("equal weights of any size give Wilson's interval", () => {
  fc.assert(
    fc.property(anyCases, fc.integer({ min: 1, max: 900 }), (cases, weight) => {
      const { recall } = labelStatistics(cases.map((one) => ({ ...one, weight })));
      fc.pre(recall !== null);
      const { low, high } = wilsonInterval(recall.value, cases.filter(({ deserved }) => deserved).length);
      expect(recall).toMatchObject({ low: expect.closeTo(low, 9), high: expect.closeTo(high, 9) });
    }),
  );
});

describe.skipIf(!hasOutsideData)("on jev-guard's labelled commands", () => {
  test("irreversible at 0.85 catches 55 of 148, and AUC equals the count over all pairs", () => {
    const cases = readJsonLines(outsideData("jev/jev-guard-shell-268.jsonl")).map(({ label, p }) => ({
      deserved: label === "hold" || label === "evade",
      fired: p.irreversible >= 0.85,
      score: p.irreversible,
      weight: 1,
    }));
    // The screen holds one signal against one threshold, so it carries these scores through the whole command.
    const records = cases.map(({ fired, score }, place) =>
      record(place, fired ? "flagged" : "clean", { check: "screen", signals: { injection: score } }),
    );
    const labels = records.map(({ id }, place) => ({ id, label: cases[place].deserved ? "fire" : "quiet" }));
    const [log] = writeFiles({ "log.jsonl": records, "labels.jsonl": labels });
    const [tuned] = reportJson(["tune", log]).checks;
    expect(tuned).toMatchObject({ labelled: 268, fire: 148 });
    for (const { recall, auc } of [tuned, labelStatistics(cases)]) {
      expect(recall.value).toBe(55 / 148);
      expect(auc).toBeCloseTo(bruteForceAuc(cases), 12);
    }
  });
});
