import { readdirSync } from "node:fs";
import fc from "fast-check";
import { expect, test } from "vitest";
import { hasOutsideData, outsideData } from "../../support/paths.ts";
import { noteworthy, record, reportOf } from "../../support/records.ts";
import { runReport, writeFiles } from "../../support/run-report.ts";
import { FILTERS, variedLogs } from "../../support/varied-logs.ts";
import { mixedTeam } from "../redact/mixed-team.ts";

const sum = (values, pick = (value) => value) => Object.values(values).reduce((all, one) => all + pick(one), 0);

function expectPartsAddUp({ overview, told, tripwires, observed, evidence, replay, signals }) {
  const { gate, coverage, spend_by_check } = overview;
  expect(sum(gate)).toBe(overview.passed_silently.of);
  expect(coverage.missed).toMatchObject({
    count: gate.unjudged + gate.errors,
    of: gate.judged + coverage.missed.count,
  });
  expect(sum(coverage.by_cause)).toBe(coverage.missed.count);
  expect(sum(overview.wordings)).toBeLessThanOrEqual(gate.judged);
  expect(sum(spend_by_check, (spend) => spend.input_tokens)).toBe(overview.input_tokens);
  expect(sum(spend_by_check, (spend) => spend.cost_usd)).toBeCloseTo(overview.cost_usd, 10);
  expect(overview.cost_usd).toBeCloseTo(((overview.input_tokens - overview.unpriced_tokens) * 0.042) / 1e6, 10);
  expect(sum(told.by_signal)).toBeLessThanOrEqual(told.notes);
  expect(evidence.notes).toBe(told.notes);
  for (const { of, by_decision } of [told.failure_notices, told.stop_blocks, told.prompt_kinds]) {
    expect(sum(by_decision)).toBe(of);
  }
  expect(tripwires.opened + tripwires.denied + tripwires.asked).toBe(tripwires.stopped);
  expect(evidence.rule_trips + evidence.model_trips).toBe(tripwires.stopped);
  expect(sum(tripwires.by_source)).toBe(tripwires.opened);
  expect(tripwires.reissued + tripwires.approved + tripwires.not_reissued).toBe(tripwires.opened);
  expect(evidence.model_trips_not_reissued.of).toBe(tripwires.by_source.model ?? 0);
  expect(sum(tripwires.by_rule) + sum(tripwires.by_signal)).toBeLessThanOrEqual(tripwires.opened);
  expect(gate.stopped_by_rule).toBeLessThanOrEqual(tripwires.stopped + observed.trips);
  expect(replay.gate.judged + replay.enforce.judged).toBe(gate.judged);
  expect(sum(replay.gate.logged_auto)).toBe(replay.gate.judged);
  for (const { judged, rows } of Object.values(replay)) {
    for (const row of rows) expect(sum(row.outcomes ?? [row.notes, row.trips, row.silent])).toBe(judged);
  }
  for (const histogram of Object.values(signals)) expect(sum(histogram, sum)).toBeLessThanOrEqual(gate.judged);
}

/** These are no counts, or count what sources can share. */
const NOT_ADDED =
  /^(rate|mean|max|p50|p95|median_seconds_to_reissue|assumed_usd_per_million|auto|value|signal_scales|sessions|per_session)$/;

function expectSumOf(total, parts, path) {
  if (typeof total === "number")
    expect(
      sum(parts, (part) => part ?? 0),
      path,
    ).toBeCloseTo(total, 9);
  else if (typeof total === "object" && total !== null) {
    for (const key of Object.keys(total).filter((name) => !NOT_ADDED.test(name))) {
      expectSumOf(
        total[key],
        parts.map((part) => part?.[key]),
        `${path}.${key}`,
      );
    }
  }
}

async function expectSums(paths, filters) {
  const { by_source, ...pooled } = await reportOf(paths, filters);
  const sources = Object.values(by_source);
  for (const figures of [pooled, ...sources]) expectPartsAddUp(figures);
  for (const { trip_rate, tripwires, observed, overview } of sources) {
    expect(trip_rate).toMatchObject({ count: tripwires.stopped + observed.trips, of: overview.passed_silently.of });
  }
  for (const key of ["overview", "told", "tripwires", "markers", "observed", "signals", "replay", "evidence"]) {
    expectSumOf(
      pooled[key],
      sources.map((source) => source[key]),
      key,
    );
  }
  expect(pooled.input.records).toBeGreaterThan(0);
}

test.each([{}, ...FILTERS])("every total equals its parts, in every format, under %j", async (filters) => {
  const property = fc.asyncProperty(variedLogs, (logs) => expectSums(writeFiles({ ...mixedTeam(), ...logs }), filters));
  await fc.assert(property, {
    numRuns: 2,
    endOnFailure: true,
    seed: fc.readConfigureGlobal().seed + JSON.stringify(filters).length,
  });
});

test.skipIf(!hasOutsideData).each([{}, { since: "2026-09-18" }])(
  "and in other tools' own logs, under %j",
  (filters) => {
    const logs = readdirSync(outsideData("logs")).filter((name) => !name.includes("safe-telemetry"));
    return expectSums(
      logs.map((name) => outsideData(`logs/${name}`)),
      filters,
    );
  },
);

test("the overview names every gated call", () => {
  const decisions = ["skip", "trip", "trip-repeat", "reissue", "unjudged", "error"];
  const paths = writeFiles({ "a.jsonl": [noteworthy(0, "note"), ...decisions.map((name, at) => record(at, name))] });
  expect(runReport(paths).stdout.replace(/\s+/g, " ")).toMatch(
    /Gated calls 7, .*\(1 skipped, 1 judged, 1 stopped by a rule, 1 stopped again, 1 re-issued, 2 unanswered\)/,
  );
});

test("only Jev's tokens are priced, also after redaction, and a record counts all its requests", async () => {
  const models = ["jev-1.14.0", "typesafe/jev-1.14", "typesafe-ai/jev", undefined, "nimble", "tev1:0.8b"];
  const records = models.map((model, at) => noteworthy(at, "allow", { model, input_tokens: 1e6, requests: at + 1 }));
  const [path] = writeFiles({ "a.jsonl": records });
  expect(runReport(["redact", path, "--as", "amy", "-o", `${path}.cut.jsonl`]).status).toBe(0);
  for (const log of [path, `${path}.cut.jsonl`]) {
    expect((await reportOf([log])).overview).toMatchObject({
      input_tokens: 6e6,
      unpriced_tokens: 2e6,
      cost_usd: 4 * 0.042,
      spend_by_check: { gate: { calls: 21, cost_usd: 4 * 0.042 } },
    });
  }
});
