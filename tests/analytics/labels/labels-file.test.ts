import { dirname, join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../../analytics/errors.ts";
import { formatLabelLine } from "../../../analytics/labels/label.ts";
import { parseLabels } from "../../../analytics/labels/parse-labels.ts";
import { weighLabels } from "../../../analytics/labels/weigh-labels.ts";
import { Random } from "../../../fixtures/generator/random.ts";
import { noteworthy, record, reportOf } from "../../support/records.ts";
import { asLines, reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { population, sit, WORLDS } from "./simulated-review.ts";

const answers = (text) =>
  Object.fromEntries([...weighLabels(parseLabels(text, "f").lines)].map(([id, one]) => [id, [one.answer, one.weight]]));

test.each([
  ["a byte-order mark and CRLF", '\ufeff{"id":"a","label":"fire","weight":2}\r\n\r\n'],
  ["spacing, case and a quoted number", ' { "weight": "2.0", "label": " Fire", "id": "a ", "note": 1 }\t'],
  ["an earlier answer", '{"id":"a","label":"quiet"}\r{"id":"a","label":"fire","weight":2}'],
  ["an undone answer", '{"id":"a","label":"fire","weight":2}\n{"id":"b","label":"fire"}\n{"id":"b","label":"undo"}'],
])("%s changes nothing", (_, text) => {
  expect(parseLabels(text, "f").damage).toEqual([]);
  expect(answers(text)).toEqual({ a: ["fire", 2] });
});

test("a correction without a weight keeps the weight of the draw", () => {
  const drawn = formatLabelLine({ id: "a", label: "fire", weight: 30, draw: { round: "r", reach: 10 } });
  expect(answers(`${drawn}\n{"id":"a","label":"quiet"}`)).toEqual({ a: ["quiet", 3] });
});

test.each([
  ['{"id":"a","label":"yes"}', '"label" must be'],
  ['{"id":7,"label":"fire"}', '"id" must be'],
  ['{"id":"a","label":"fire","weight":"1,5"}', '"weight" must be'],
  ['{"id":"a","label":"fire","weight":0}', '"weight" must be'],
  ['{"id":"a","label":"fire","Weight":3}', 'spelt "weight"'],
  ['{"id":"a","label":"fire","weight":3,"draw":{}}', '"draw"'],
  ["a,fire", "JSON object"],
])("%s is left out, with its cause", (line, cause) => {
  expect(parseLabels(`\n${line}`, "f")).toEqual({
    lines: [],
    damage: [{ line: 2, reason: expect.stringContaining(cause) }],
  });
});

test("fuzz: any lines give sound weights, damage, or the refusal of a newer version", () => {
  const any = (...likely) => fc.oneof({ weight: 4, arbitrary: fc.constantFrom(...likely) }, fc.jsonValue());
  const id = any("a", "b", "__proto__", "\ud800");
  const number = any(1, 2.5, 1e12, 1e-12, 1e308, -1, "3");
  const draw = fc.record({ round: any("r", "s"), reach: number, passed: fc.dictionary(id.map(String), number) });
  const line = fc.record(
    { v: any(1), id, label: any("fire", "quiet", "skip", "undo"), weight: number, draw },
    { requiredKeys: ["id", "label"] },
  );
  const row = fc.oneof({ weight: 6, arbitrary: line.map((one) => JSON.stringify(one)) }, fc.json(), fc.string());
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      let weights = [];
      try {
        weights = Object.values(answers(rows.join("\n"))).map(([, weight]) => weight);
      } catch (error) {
        expect(error).toBeInstanceOf(InputError);
      }
      expect(weights.filter((weight) => !(weight > 0 && Number.isFinite(weight ** 2)))).toEqual([]);
    }),
    { numRuns: 300 },
  );
});

test("fuzz: a file cut off anywhere reads as its whole lines", () => {
  const records = population(new Random(1), 200, WORLDS["a clean edge"]);
  const text = `${sit(records, sit(records.slice(0, 90), [], 8), 8)
    .map(formatLabelLine)
    .join("\n")}\n`;
  fc.assert(
    fc.property(fc.nat(text.length - 1), (cut) => {
      const whole = text.slice(0, text.lastIndexOf("\n", cut) + 1);
      expect(answers(text.slice(0, cut))).toEqual(answers(whole));
    }),
  );
});

test("section 6 uses the labels beside each log, overall and by source, and a held-back note counts as fired", async () => {
  const [sent, held, wrong] = [
    noteworthy(1, "note"),
    noteworthy(2, "silent-cap"),
    noteworthy(3, "note", { id: "x y" }),
  ];
  const missed = record(4, "allow", { signals: { credential_exposure: 0.4 } });
  const [ann, , bo] = writeFiles({
    "ann/decisions.jsonl": [sent, held],
    "ann/labels.jsonl": [sent, held].map(({ id }) => ({ id, label: "fire" })),
    "bo/decisions.jsonl": [wrong, missed],
    "bo/labels.jsonl": [
      { id: wrong.id, label: "quiet" },
      { id: missed.id, label: "fire", weight: 6 },
      { id: "gone", label: "fire" },
    ],
  });
  const { evidence, by_source } = await reportOf([ann, bo]);
  expect(evidence).toMatchObject({
    labelled: 4,
    labels: [{ check: "gate", precision: { value: 2 / 3 }, recall: { value: 2 / 8 }, auc: 1 / 8 }],
  });
  expect(evidence.labels[0].brier).toBeCloseTo((2 * 0.01 + 0.81 + 6 * 0.36) / 9, 12);
  expect(by_source.ann.evidence).toMatchObject({ labelled: 2, labels: [{ recall: { value: 1 }, auc: null }] });
  expect((await reportOf([ann, bo], { source: ["bo"] })).evidence.labelled).toBe(2);
});

test("a skip takes back an answer of the sample, and leaves one that was picked", () => {
  const [drawn, picked] = [noteworthy(1, "note"), noteworthy(2, "note")];
  const [log] = writeFiles({
    "log.jsonl": [drawn, picked],
    "labels.jsonl": [
      { id: drawn.id, label: "fire" },
      { id: picked.id, label: "quiet", picked: true },
      ...[drawn, picked].map(({ id }) => ({ id, label: "skip" })),
    ],
  });
  expect(reportJson(["tune", log])).toMatchObject({ labelled: 0, picked: [{ fire: 0, quiet: 1 }] });
  expect(reportJson(["why", log]).records.map(({ label }) => label)).toEqual(["quiet", undefined]);
});

test("a named file must hold labels, while a stray one beside the log only gets a warning", () => {
  const call = noteworthy(1, "note");
  const good = asLines([{ id: call.id, label: "fire" }]);
  const [log, stray, torn, newer] = writeFiles({
    "log.jsonl": [call],
    "labels.jsonl": "id,label\n",
    "torn.txt": `${good}{"v":1,"id":"0`,
    "newer.txt": '{"v":2}',
  });
  expect(runReport([log])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("holds no usable label: line 1"),
  });
  expect(runReport([log, "--labels", stray])).toMatchObject({ status: 1, stdout: "" });
  expect(runReport([log, "--labels", newer]).stderr).toContain("has version 2");
  const { stdout, stderr } = runReport([log, "--labels", torn]);
  expect(stderr).toContain("torn.txt:2: left out");
  expect(stdout).toContain("Against 1 label");
  // One label is too few to tune on.
  expect(stdout).not.toContain("jev-report tune");
  writeFiles({ "ann-labels.jsonl": good }, dirname(log));
  expect(reportJson([join(dirname(log), "*.jsonl")]).evidence.labelled).toBe(1);
});
