import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parseLabels } from "../../analytics/labels/parse-labels.ts";
import { sampleHash } from "../../analytics/labels/review/draw-queue.ts";
import { weighLabels } from "../../analytics/labels/weigh-labels.ts";

test("a version 1 labels file opens, with the same answers and weights", () => {
  const { lines, damage } = parseLabels(readFileSync(join(import.meta.dirname, "labels-v1.jsonl"), "utf8"), "v1");
  expect(damage).toEqual([]);
  const decided = [...weighLabels(lines)].filter(([, { answer }]) => answer !== "skip");
  expect(decided.map(([id, { answer, weight }]) => [id.at(-1), answer, weight])).toEqual([
    ["a", "fire", 4],
    ["b", "quiet", 10],
    ["d", "fire", 10],
    ["e", "quiet", 1],
    ["f", "fire", 2.5],
  ]);
});

test("a record's sample hash, which stored weights rely on, stays the same", () => {
  expect(Math.floor(sampleHash("00000000000000000000000a") * 16 ** 12)).toBe(0xfcfcfa77a005);
});
