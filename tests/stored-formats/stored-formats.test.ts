import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { contentId } from "../../analytics/load/content-id.ts";
import { NEVER } from "../../hook/checks/signal-thresholds.ts";
import { parsePolicyFile } from "../../hook/options/policy-file.ts";
import { reportJson } from "../support/run-report.ts";

const stored = (name) => join(import.meta.dirname, name);

test("a version 1 log opens whole", () => {
  const { input, overview, replay, tripwires } = reportJson([stored("log-v1.jsonl")]);
  expect(input).toMatchObject({ records: 52, damaged: 0, ignored: 0 });
  expect(overview).toMatchObject({ unrecognised: 0, input_tokens: 68_852, gate: { judged: 8 } });
  expect(tripwires).toMatchObject({ opened: 1, denied: 1, asked: 1 });
  const reproduced = Object.entries(replay).map(([policy, table]) => [policy, table.reproduced]);
  expect(Object.fromEntries(reproduced)).toEqual({ gate: 6, enforce: 2, stop: 4, screen: 2, notice: 4, prompt: 9 });
});

test("a version 1 policy file opens whole", () => {
  const bars = {
    auto: 0.8,
    review: 0.55,
    "enforce.destructive.deny": NEVER,
    "enforce.destructive.ask": 0.6,
    "stop.auto": 0.9,
    "stop.asks_user": 0.5,
    "screen.auto": 0.75,
    "notice.output_shows_failure": 0.9,
  };
  expect(parsePolicyFile(readFileSync(stored("policy-v1.json")))).toEqual({
    changes: { gate: "strict", model: "jev-1.14.0", bars },
    problems: [],
  });
});

test("a line with no id keeps the id under which labels and redacted logs store it", () => {
  expect(contentId({ hook: "gate", scores: { destructive: 0.5 }, flagged: ["é", null, true] })).toBe(
    "92628a552d6a18a931d5061d",
  );
});
