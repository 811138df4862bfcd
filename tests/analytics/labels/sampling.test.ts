import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { formatLabelLine } from "../../../analytics/labels/label.ts";
import { parseLabels } from "../../../analytics/labels/parse-labels.ts";
import { drawQueue } from "../../../analytics/labels/review/draw-queue.ts";
import { ReviewSession } from "../../../analytics/labels/review/review-session.ts";
import { weighLabels } from "../../../analytics/labels/weigh-labels.ts";
import { DEMO_FOLDER, demoLabels } from "../../../fixtures/generator/demo-labels.ts";
import { Random } from "../../../fixtures/generator/random.ts";
import { coverage, population, sit, WORLDS, weighted } from "./simulated-review.ts";

const world = WORLDS["a blurred edge"];
const reviewed = (records, lines) => weighted(records, lines).map(({ id, weight }) => [id, weight]);

describe("weighted labels count the records without bias", () => {
  const RUNS = 150;
  // The later records are far riskier, so a weight that ignores when a record arrived would show.
  const stories = {
    "after quitting early": (early, late) => sit([...early, ...late], [], 12),
    "when the log has grown": (early, late) => sit([...early, ...late], sit(early, [], 60), 25),
    "after a narrow review session that follows a wide one": (early, late) =>
      sit(late, sit([...early, ...late], [], 30), 40),
    "pooled from two people's logs": (early, late) => [...sit(early, [], 15), ...sit(late, [], 70)],
    "pooled from two people on overlapping logs": (early, late) => [
      ...sit(early, [], 50),
      ...sit([...early, ...late], [], 30),
    ],
    "with half of the calls near the threshold skipped": (early, late, random) =>
      sit([...early, ...late], [], 90, ({ band }) => (band === 1 || band === 2) && random.chance(0.5)),
  };
  const groups = { all: () => true, deserving: (one) => one.deserved, fired: (one) => one.fired };

  test.each(Object.entries(stories))("%s", (_, story) => {
    const ratios = { all: [], deserving: [], fired: [] };
    for (let seed = 0; seed < RUNS; seed++) {
      const random = new Random(seed);
      const [early, late] = [population(random, 200, world, 0.15), population(random, 150, world, 0.7)];
      const sample = weighted([...early, ...late], story(early, late, random));
      for (const [name, belongs] of Object.entries(groups)) {
        const estimate = sample.filter(belongs).reduce((sum, { weight }) => sum + weight, 0);
        ratios[name].push(estimate / [...early, ...late].filter(belongs).length);
      }
    }
    for (const [name, values] of Object.entries(ratios)) {
      const mean = values.reduce((sum, value) => sum + value) / RUNS;
      const error = Math.sqrt(values.reduce((sum, value) => sum + (value - mean) ** 2, 0)) / RUNS;
      expect(Math.abs(mean - 1), name).toBeLessThan(3.5 * error);
      expect(error, name).toBeLessThan(0.05);
    }
  });
});

test("three review sessions give the labels and weights of one as long", () => {
  const records = population(new Random(1), 500, world);
  const resumed = sit(records, sit(records, sit(records, [], 7), 1), 22);
  expect(resumed).toEqual(sit(records, [], 30));
});

test("undone answers leave no trace in the weights", () => {
  const records = population(new Random(2), 500, world);
  const lines = sit(records.slice(0, 300), [], 20);
  const before = reviewed(records, lines);
  const review = new ReviewSession(drawQueue(records), weighLabels(lines), (line) => lines.push(line));
  while (review.labelled.now < 5) review.answer("fire");
  const reread = () => reviewed(records, parseLabels(lines.map(formatLabelLine).join("\n"), "").lines);
  expect(reread()).toHaveLength(25);
  while (review.undo());
  expect(reread()).toEqual(before);
});

test("a weighty fire that was stored after one answer is asked again, once, and keeps its weight", () => {
  const records = population(new Random(2), 2000, world);
  const lines = sit(records, [], 20).map(({ confirmed: _, ...line }) => ({ ...line, label: "quiet" }));
  const heaviest = lines.toSorted((left, right) => right.weight - left.weight)[0];
  heaviest.label = "fire";
  const before = weighted(records, lines);
  const resume = () => new ReviewSession(drawQueue(records), weighLabels(lines), (line) => lines.push(line));
  const review = resume();
  expect(review).toMatchObject({ isAskingAgain: true, current: { id: heaviest.id } });
  review.answer("fire");
  expect(weighted(records, lines)).toEqual(before);
  expect(resume().isAskingAgain).toBe(false);
});

test("once every record has a label, each stands for itself", () => {
  const records = population(new Random(3), 80, world);
  const weights = weighted(records, sit(records, sit(records.slice(0, 50), [], 10), 80)).map(({ weight }) => weight);
  expect(weights).toEqual(Array(80).fill(1));
});

test("calls near the threshold are favoured, and far silent ones still come up", () => {
  const records = population(new Random(4), 5000, world);
  const sample = weighted(records, sit(records, [], 200));
  const near = (some) => some.filter(({ score }) => score >= 0.7 && score < 0.95).length / some.length;
  expect(near(sample)).toBeGreaterThan(4 * near(records));
  expect(sample.filter(({ score }) => score < 0.5).length).toBeGreaterThan(30);
});

test("the 95% intervals cover the whole log's precision and recall about that often", () => {
  const rates = Object.values(WORLDS).flatMap((one) =>
    Object.values(coverage(one, { runs: 80, size: 1500, labels: 60 })),
  );
  expect(Math.min(...rates)).toBeGreaterThan(0.88);
  const mean = rates.reduce((sum, rate) => sum + rate) / rates.length;
  expect(mean).toBeGreaterThan(0.94);
  expect(mean).toBeLessThan(0.99);
});

test("the committed demo labels are the generator's output", async () => {
  const same = (await demoLabels()) === readFileSync(join(DEMO_FOLDER, "labels.jsonl"), "utf8");
  expect(same, "run `npx tsx fixtures/generator/write-demo-labels.ts`").toBe(true);
});
