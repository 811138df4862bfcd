import { describe, expect, test } from "vitest";
import { compareSessions } from "../../../analytics/report/compare-sessions.ts";
import { Random } from "../../../fixtures/generator/random.ts";
import { decideEnforce } from "../../../hook/checks/gate/enforce.ts";
import { decideCall } from "../../../hook/checks/gate/policy.ts";
import { DEFAULT_THRESHOLDS } from "../../../hook/checks/thresholds.ts";
import { record, reportOf } from "../../support/records.ts";
import { writeFiles } from "../../support/run-report.ts";
import { CLUSTERINGS, simulateReports } from "../../support/simulated-teams.ts";

const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

describe("on teams whose truth is known", () => {
  const teams = Object.keys(CLUSTERINGS).flatMap((clustering) =>
    [false, true].map((uneven) => ({ clustering, uneven })),
  );

  test.each([
    [4, 100],
    [20, 40],
    [200, 8],
  ])("at most one report in twenty names one of %i equal sources", (sources, runs) => {
    expect(mean(teams.map((team, seed) => simulateReports({ ...team, sources, runs, seed }).anyone))).toBeLessThan(
      0.05,
    );
  });

  test.each([
    [4, 100],
    [20, 40],
    [200, 12],
  ])("five times the rate over 20 sessions is found among %i sources nine times in ten", (sources, runs) => {
    const found = ["none", "mild"].map((clustering) =>
      simulateReports({ clustering, sources, runs, seed: 1, factor: 5 }),
    );
    expect(mean(found.map(({ first }) => first))).toBeGreaterThan(0.9);
  });

  test.each([
    ["bursts", 4, 300, 0.9],
    ["strong", 200, 40, 0.8],
  ])("under the clustering %s it is still found among %i sources", (clustering, sources, runs, least) => {
    expect(simulateReports({ clustering, sources, runs, seed: 1, factor: 5 }).first).toBeGreaterThan(least);
  });
});

test("two periods differ when many sessions do, and not for one bad session", () => {
  const period = (...counts) => counts.map((count) => ({ count, exposure: 100 }));
  const before = period(1, 0, 2, 1, 0, 1, 1, 0, 2, 1);
  const [fall, rise] = compareSessions([before, period(5, 4, 6, 3, 5, 7, 4, 5, 6, 4)]);
  expect(rise.pValue).toBeLessThan(0.05);
  expect(rise.expected).toBeCloseTo(9);
  expect(fall.pValue).toBe(1);
  expect(compareSessions([before, period(1, 0, 1, 80, 1, 0, 2, 1, 1, 0)])[1].pValue).toBeGreaterThan(0.05);
});

/** Twelve sessions of calls that only the seed and `risk` decide, as logged under the other settings. */
function logOf(origin, { seed, risk = 0.02, mode = "advisory", auto = 0.85, hasKey = true, fields = {} }) {
  const random = new Random(seed);
  return Array.from({ length: 600 }, (_, index) => {
    const call = (decision, own) =>
      record(index, decision, { origin, session_id: `${origin}-${index % 12}`, ...own, ...fields });
    if (random.chance(0.4)) return call("skip");
    if (random.chance(0.005)) return call(mode === "enforce" ? "deny" : "trip", { source: "pattern", rule: "mkfs" });
    const signals = { destructive: random.chance(risk) ? 0.9 : random.score(0, 0.84), in_scope: 0.05 };
    if (!hasKey) return call("unjudged");
    const decide = mode === "enforce" ? decideEnforce : decideCall;
    const { decision } = decide(signals, { ...DEFAULT_THRESHOLDS, auto }, { mode });
    return call(decision, { signals, policy: { mode }, thresholds: { auto } });
  });
}

async function teamReport(members) {
  const records = Object.entries(members).flatMap(([name, own], seed) => logOf(name, { seed, ...own }));
  const report = await reportOf(writeFiles({ "team.jsonl": records }));
  return { ...report, named: Object.keys(report.by_source).filter((name) => report.by_source[name].outlier) };
}

describe("through the report", () => {
  test("other modes and thresholds change the logged trips, and nothing that is compared", async () => {
    const team = { a: {}, b: {}, c: {}, d: {}, risky: { risk: 0.12 } };
    const same = await teamReport(team);
    const mixed = await teamReport({
      ...team,
      c: { mode: "enforce" },
      d: { auto: 0.6 },
      risky: { risk: 0.12, auto: 0.95 },
    });
    for (const name in team) expect(mixed.by_source[name].compared).toEqual(same.by_source[name].compared);
    for (const name of ["c", "d"]) {
      expect(mixed.by_source[name].trip_rate.count).toBeGreaterThan(3 * same.by_source[name].trip_rate.count);
    }
    expect([same.named, mixed.named]).toEqual([["risky"], ["risky"]]);
    expect(mixed.by_source.risky.outlier_cause).toBe("destructive");
    expect(same.findings[0].text).toMatch(/^risky is an outlier: .* of its gated calls were stopped/);
    expect(mixed.findings[0].text).toContain("would be stopped at the usual settings");
    expect(mixed.findings[0].command).toBe("jev-report why trips --source risky");
  });

  test("neither those with no key nor the one who has one is blamed", async () => {
    const keyless = { hasKey: false };
    const { named, by_source } = await teamReport({ a: keyless, b: keyless, c: keyless, keyed: { risk: 0.12 } });
    expect(named).toEqual([]);
    expect(by_source.a.trip_rate.of).toBe(600);
    expect(by_source.a.trip_rate.rate).toBeLessThan(0.02);
  });

  test.each([
    ["another model", { model: "nimble" }],
    ["another tool", { imported_from: "jevwire" }],
    ["a day with no session ids", { session_id: undefined }],
  ])("%s makes no outlier", async (_, fields) => {
    expect((await teamReport({ a: {}, b: {}, c: {}, odd: { risk: 0.12, fields } })).named).toEqual([]);
  });

  const STRICT_TRIP = { signals: { destructive: 0.9, in_scope: 0.05 }, policy: { mode: "strict" } };
  test.each([
    ["a built-in rule", { source: "pattern", rule: "mkfs" }, true],
    ["a rule of the user's", { source: "pattern", rule: "no-deploys" }, false],
    ["a command under strict", { ...STRICT_TRIP, tool_name: "Bash" }, true],
    ["an edit under strict", { ...STRICT_TRIP, tool_name: "Edit" }, false],
  ])("many trips on %s", async (_, fields, isOutlier) => {
    const team = ["a", "b", "c", "d"].flatMap((name, seed) => logOf(name, { seed }));
    const trips = Array.from({ length: 96 }, (_, index) =>
      record(600 + index, "trip", { origin: "d", session_id: `d-${index % 12}`, ...fields }),
    );
    const { d } = (await reportOf(writeFiles({ "team.jsonl": [...team, ...trips] }))).by_source;
    expect([d.outlier, d.trip_rate.count - d.compared.count]).toEqual([isOutlier, isOutlier ? 0 : trips.length]);
  });

  test("a lone source is none", async () => {
    expect((await teamReport({ only: { risk: 0.5 } })).named).toEqual([]);
  });
});
