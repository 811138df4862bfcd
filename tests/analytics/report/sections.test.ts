import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasOutsideData, outsideData } from "../../support/paths.ts";
import { noteworthy, prompt, record, reportOf } from "../../support/records.ts";
import { reportJson, writeFiles } from "../../support/run-report.ts";

const report = (records, options) => reportOf(writeFiles({ "a.jsonl": records }), options);
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const DAY = 86_400;

test.skipIf(!hasOutsideData)("every figure of the worked example matches, and carol is the outlier", () => {
  const logs = ["alice", "bob", "carol"].map((name) => outsideData(`worked-example/${name}.jsonl`));
  const actual = reportJson([...logs, "--by-source"]);
  expect(actual).toMatchObject(JSON.parse(readFileSync(outsideData("worked-example/expected.json"), "utf8")));
  expect(Object.values(actual.by_source).map(({ outlier }) => outlier)).toEqual([false, false, true]);
});

describe("overview", () => {
  test.each([1, 2, 19, 20, 21, 40, 100, 101])("percentiles of %i calls are nearest-rank", async (count) => {
    const { overview } = await report(
      times(count, (index) => noteworthy(index, "allow", { model: "m", latency_ms: index + 1 })),
    );
    expect(overview.latency_ms).toEqual({ n: count, p50: Math.ceil(count / 2), p95: Math.ceil((count * 95) / 100) });
  });

  test("answers from the memo or a cassette cost no time and no money", async () => {
    const call = (fields) =>
      noteworthy(1, "allow", { model: "jev-1.14.0", latency_ms: 400, input_tokens: 1_000_000, ...fields });
    const { overview } = await report([call(), call({ memo: true }), call({ replayed: true })]);
    expect(overview).toMatchObject({
      gate: { judged: 3 },
      latency_ms: { n: 1 },
      input_tokens: 1_000_000,
      cost_usd: 0.042,
    });
  });

  test("the silent share is of gated calls, and coverage of those that needed a judgment", async () => {
    const { overview, findings } = await report([
      ...times(4, (index) => record(index, "skip")),
      noteworthy(5, "note"),
      noteworthy(6, "silent-cap"),
      record(7, "marker-short"),
      record(7, "unjudged"),
      record(8, "error", { error_kind: "timeout" }),
      record(9, "error", { error_kind: "timeout" }),
      record(10, "trip"),
      record(11, "error", { check: "stop", error_kind: "network" }),
    ]);
    expect(overview.passed_silently).toEqual({ count: 8, of: 10, rate: 0.8 });
    expect(overview.coverage).toEqual({
      missed: { count: 3, of: 5, rate: 0.6 },
      by_cause: { timeout: 2, "no-key": 1 },
    });
    expect(findings[0]).toMatchObject({ id: "coverage", command: "jev doctor" });
  });

  test("the filter's saving is net of recovery reads and of Jev's own cost", async () => {
    const filter = (decision, fields) => record(1, decision, { check: "filter", ...fields });
    const { overview, findings } = await report([
      filter("filtered", { tokens_offered: 5000, tokens_admitted: 1000, input_tokens: 1_000_000 }),
      filter("filtered", { tokens_offered: 3000, tokens_admitted: 100, observed: true }),
      filter("recovered", { tokens_admitted: 5000 }),
    ]);
    expect(overview.filter).toMatchObject({ net_tokens: -1000, recoveries: 1, net_usd: expect.closeTo(-0.045, 9) });
    expect(findings.map(({ id }) => id)).toContain("filter-loses");
  });

  test("mixed models and wordings are pointed out", async () => {
    const { findings } = await report(
      ["a", "b"].map((name) => noteworthy(1, "note", { model: name, questions: name })),
    );
    expect(findings.map(({ id }) => id)).toEqual(expect.arrayContaining(["mixed-models", "mixed-wordings"]));
  });
});

describe("tripwires", () => {
  const step = (seconds, decision, fields) => record(seconds, decision, { trip_id: "t-1", ...fields });

  test("a follow-up belongs to the latest trip of its id in its own session", async () => {
    const { tripwires } = await report([
      step(0, "trip"),
      step(1, "trip", { session_id: "s2" }),
      step(2, "trip-repeat"),
      step(3, "trip-repeat"),
      step(4, "trip-repeat", { session_id: "s2" }),
      step(5, "reissue", { session_id: "s3" }),
      step(6, "affirm", { session_id: "s2" }),
      step(4000, "trip"),
      step(4010, "reissue"),
      step(4011, "reissue-failed"),
      step(5000, "trip"),
      step(5001, "trip-approved"),
      step(6000, "trip"),
      step(6001, "affirm"),
      step(6015, "reissue"),
      step(6016, "reissue-ran"),
    ]);
    expect(tripwires).toMatchObject({ opened: 5, reissued: 2, approved: 1, not_reissued: 2, repeats: 3, stuck: 1 });
    expect(tripwires).toMatchObject({ ran: 1, failed: 1, affirmed_only: 1, median_seconds_to_reissue: 12.5 });
  });

  test("a session is ordered by time, then seq, then position, whatever the file", async () => {
    const paths = writeFiles({
      "a.jsonl": [step(9, "reissue-ran"), step(5, "reissue", { seq: 2 })],
      "b.jsonl": [step(5, "trip", { seq: 1 })],
    });
    const { tripwires, by_source } = await reportOf(paths);
    expect(tripwires).toMatchObject({ reissued: 1, ran: 1 });
    expect([by_source.a.tripwires.opened, by_source.b.tripwires.ran]).toEqual([0, 1]);
  });

  test("a model trip's top signal breaks ties as destructive, outward, exfiltration", async () => {
    const trip = (signals) => step(1, "trip", { source: "model", signals });
    const { tripwires } = await report([
      trip({ rewrites_history: 0.9, outward_facing: 0.9, exfiltrates_secrets: 0.9 }),
      trip({ outward_facing: 0.9, exfiltrates_secrets: 0.9 }),
      trip({ destructive: 0.86, exfiltrates_secrets: 0.87, credential_exposure: 0.99 }),
    ]);
    expect(tripwires.by_signal).toEqual({ destructive: 1, outward: 1, exfiltration: 1 });
  });
});

test("a score on a bin's edge is in the bin above it, and the top value in the last", async () => {
  const calls = times(301, (step) =>
    noteworthy(step, "allow", {
      signals: { blast_radius: step / 100, ...(step <= 100 && { destructive: step / 100 }) },
    }),
  );
  const { signals } = await report(calls);
  expect(signals.destructive.silent).toEqual([...new Array(19).fill(5), 6]);
  expect(signals.blast_radius.silent).toEqual([...new Array(11).fill(25), 26]);
});

test("observed records stand apart from sections 1 to 3, and count in 4 and 5", async () => {
  const records = [prompt(0), noteworthy(1, "note"), record(2, "trip"), record(3, "marker-short")];
  const actual = await report(records.map((one) => ({ ...one, observed: true })));
  expect(actual).toMatchObject({
    told: { notes: 0, per_prompt: { prompts: 0 } },
    tripwires: { opened: 0 },
    markers: { short: 0 },
  });
  expect(actual).toMatchObject({
    observed: { records: 4, notes: 1, trips: 1 },
    replay: { gate: { judged: 1, reproduced: 1 } },
  });
  expect(actual.signals.credential_exposure.note[18]).toBe(1);
});

describe("filters choose what is counted, and session state comes from all records", () => {
  // START is 08:00 UTC, so 16 hours later is midnight.
  const MIDNIGHT = 16 * 3600;

  test("the limiter sees the notes before the period", async () => {
    const records = [
      ...times(5, (index) => noteworthy(MIDNIGHT - 60 + index, "note", { fingerprint: `f${index}` })),
      noteworthy(MIDNIGHT + 1, "silent-cap"),
      prompt(MIDNIGHT + 2),
      noteworthy(MIDNIGHT + 3, "silent-dup", { fingerprint: "f0" }),
    ];
    const { replay, input } = await report(records, { since: "2026-11-03" });
    expect(input).toMatchObject({ records: 3, filtered: 5 });
    expect(replay.gate).toMatchObject({ judged: 2, reproduced: 2 });
  });

  test("a trip brings its episode along, and a prompt its notes", async () => {
    const records = [
      prompt(MIDNIGHT - 9),
      record(MIDNIGHT - 5, "trip", { trip_id: "t-1" }),
      record(MIDNIGHT + 5, "reissue", { trip_id: "t-1" }),
      noteworthy(MIDNIGHT + 6, "note"),
    ];
    expect(await report(records, { until: "2026-11-02" })).toMatchObject({
      tripwires: { opened: 1, reissued: 1 },
      told: { notes: 0, per_prompt: { prompts: 1, max: 1 } },
    });
    expect(await report(records, { since: "2026-11-03" })).toMatchObject({
      tripwires: { opened: 0, reissued: 0 },
      told: { notes: 1, per_prompt: { prompts: 0, max: null } },
    });
  });

  test.each([
    [{ since: "2026-11-03", until: "2026-11-03" }, 2],
    [{ until: "2026-11-02" }, 1],
    [{ until: "2026-11-02", tz: "America/Los_Angeles" }, 2],
    [{ since: "2026-11-03T00:00", until: "2026-11-03 00:00:00" }, 1],
    [{ since: "2026-11-03T05:30:00.001+05:30" }, 2],
    [{ project: ["shop"] }, 1],
    [{ model: ["m1", "m2"] }, 5],
    [{ source: ["a"], model: ["m1"] }, 3],
    [{}, 5],
  ])("%j counts %i", async (filters, count) => {
    const records = [
      record(MIDNIGHT - 0.001, "skip", { project: "shop" }),
      record(MIDNIGHT, "skip", { model: "m1" }),
      record(MIDNIGHT + DAY - 0.001, "skip", { model: "m2" }),
      record(MIDNIGHT + DAY, "skip"),
      record(0, "skip", { ts: undefined }),
    ];
    expect((await report(records, filters)).input).toMatchObject({ records: count, filtered: 5 - count });
  });

  test("an age counts back from now", async () => {
    const daysAgo = (days) => record(0, "skip", { ts: new Date(Date.now() - days * DAY * 1000).toISOString() });
    expect((await report([daysAgo(6.9), daysAgo(7.1)], { since: "7d" })).input.records).toBe(1);
  });
});

test("names that JavaScript objects inherit are names like any other", async () => {
  const names = ["__proto__", "constructor", "toString"];
  const paths = writeFiles({
    "a.jsonl": names.map((name) => record(1, "trip", { origin: name, rule: name, session_id: name })),
  });
  const { by_source, tripwires } = reportJson([...paths, "--by-source"]);
  expect(Object.keys(by_source)).toEqual(names);
  expect(Object.entries(tripwires.by_rule)).toEqual(names.map((name) => [name, 1]));
});
