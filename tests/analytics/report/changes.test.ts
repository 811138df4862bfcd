import { describe, expect, test } from "vitest";
import { loadLogs } from "../../../analytics/library.ts";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { record } from "../../support/records.ts";
import { runReport, writeFiles } from "../../support/run-report.ts";
import { CLUSTERINGS, simulateComparisons } from "../../support/simulated-teams.ts";

const DAY = 86_400;
const SECOND_WEEK = { since: "2026-11-09", until: "2026-11-15" };
const SECTIONS = ["overview", "told", "tripwires", "markers", "observed", "signals", "replay", "evidence"];

const sectionsOf = (figures) => Object.fromEntries(SECTIONS.map((name) => [name, figures[name]]));
const changesIn = ({ findings }) => findings.filter(({ id }) => id === "change");

async function reportOn(paths, filters, options) {
  const logs = await loadLogs(paths, { tz: "UTC", ...filters });
  return logs.report(options).finally(() => logs.close());
}

/** Twelve sessions of 30 calls in the first or second week. `call` gives a call's decision and fields. */
const week = (number, call = () => ["skip"]) =>
  Array.from({ length: 360 }, (_, place) => {
    const [decision, fields] = call(place % 30);
    const session = Math.floor(place / 30);
    return record((7 * number + (session % 5)) * DAY + place, decision, {
      session_id: `${number}-${session}`,
      ...fields,
    });
  });

describe("--compare", () => {
  test("gives the figures that the period before has by itself, and leaves the others as they are", async () => {
    const paths = writeFiles({
      "a.jsonl": [...generateLog({ seed: 4, records: 900, start: "2026-10-28", workdays: 15 })],
    });
    const { previous, ...now } = await reportOn(paths, SECOND_WEEK, { compare: true });
    const before = await reportOn(paths, { since: "2026-11-02", until: "2026-11-08" });
    expect(previous.period).toEqual({ from: "2026-11-02T00:00:00.000Z", to: "2026-11-08T23:59:59.999Z" });
    expect(previous.records).toBeGreaterThan(100);
    expect([previous.records, sectionsOf(previous)]).toEqual([before.input.records, sectionsOf(before)]);
    expect(sectionsOf(now)).toEqual(sectionsOf(await reportOn(paths, SECOND_WEEK)));
    expect(changesIn(now)).toEqual([]);
  });

  test("names the rule and the source behind a rise, and ignores one bad session", async () => {
    const trip = ["trip", { source: "pattern", rule: "git-reset-hard" }];
    const team = (second) => writeFiles({ "ana.jsonl": [...week(0), ...week(1)], "bo.jsonl": [...week(0), ...second] });
    const rise = week(1, (call) => (call < 3 ? trip : ["skip"]));
    expect(changesIn(await reportOn(team(rise), SECOND_WEEK, { compare: true }))).toMatchObject([
      {
        level: "warning",
        text: 'Trips rose from 0% to 5.0% of gated calls, which is beyond chance: most of it is "git-reset-hard" from bo.',
      },
    ]);
    const burst = [...week(1), ...week(1, () => trip).slice(0, 30)];
    expect(changesIn(await reportOn(team(burst), SECOND_WEEK, { compare: true }))).toEqual([]);
  });

  test("puts a fall down to the threshold that moved", async () => {
    const at = (auto) => (call) => {
      const destructive = call < 4 ? 0.88 : 0.01;
      return [destructive >= auto ? "trip" : "allow", { signals: { destructive, in_scope: 0 }, thresholds: { auto } }];
    };
    const paths = writeFiles({ "a.jsonl": [...week(0, at(0.85)), ...week(1, at(0.9))] });
    const [change] = changesIn(await reportOn(paths, SECOND_WEEK, { compare: true }));
    expect(change).toMatchObject({ level: "info", text: expect.stringMatching(/fell.*auto went from 0.85 to 0.9/) });
  });

  test("names the threshold that most calls ran at, though a few ran at a whole number", async () => {
    const at = (usual) => (call) => {
      const [auto, destructive] = [call === 9 ? 1 : usual, call < 4 ? 0.88 : 0.01];
      return [destructive >= auto ? "trip" : "allow", { signals: { destructive, in_scope: 0 }, thresholds: { auto } }];
    };
    const paths = writeFiles({ "a.jsonl": [...week(0, at(0.85)), ...week(1, at(0.9))] });
    const [change] = changesIn(await reportOn(paths, SECOND_WEEK, { compare: true }));
    expect(change.text).toContain("auto went from 0.85 to 0.9");
  });

  test("asks for a period, and says when there is nothing before it", () => {
    const [path] = writeFiles({ "a.jsonl": week(1) });
    expect(runReport([path, "--compare"])).toMatchObject({ status: 2, stderr: expect.stringContaining("--since 7d") });
    expect(runReport([path, "--compare", "--since", "2026-11-09"]).stdout).toContain("The logs hold nothing from");
  });

  test.each(Object.keys(CLUSTERINGS))(
    "finds a change in under 5%% of equal weeks, with %s clustering",
    (clustering) => {
      expect(simulateComparisons({ seed: 1, runs: 400, sessions: [20, 30], clustering }).any).toBeLessThan(0.05);
    },
  );

  test("and finds three times the trips", () => {
    const weeks = { seed: 2, runs: 100, sessions: [40, 40], clustering: "mild", factor: 3 };
    expect(simulateComparisons(weeks).trips).toBeGreaterThan(0.8);
  });
});

describe("--by", () => {
  test("gives each project, week and model the figures of that filter", async () => {
    const generated = (seed, start) => [...generateLog({ seed, records: 300, start, workdays: 4 })];
    const renamed = generated(6, "2026-11-10").map((one) => (one.model ? { ...one, model: "jev-2.0.0" } : one));
    const records = [...generated(5, "2026-11-02"), ...renamed];
    const paths = writeFiles({ "a.jsonl": records });
    const { project } = records[0];
    const report = await reportOn(paths, {}, { by: ["project", "week", "model"] });
    expect(Object.keys(report.by_model)).toEqual(["jev-1.14.0", "jev-2.0.0"]);
    for (const [group, filters] of [
      [report.by_project[project], { project: [project] }],
      [report.by_week["2026-11-09"], SECOND_WEEK],
      [report.by_model["jev-2.0.0"], { model: ["jev-2.0.0"] }],
    ]) {
      expect(sectionsOf(group)).toEqual(sectionsOf(await reportOn(paths, filters)));
    }
  });

  test("starts a week on Monday in the report's zone, and has a group for records with no time", async () => {
    const paths = writeFiles({ "a.jsonl": [record(-9 * 3600, "skip"), record(0, "skip", { ts: undefined })] });
    const weeksIn = async (tz) => Object.keys((await reportOn(paths, { tz }, { by: ["week"] })).by_week);
    expect(await weeksIn("UTC")).toEqual(["(none)", "2026-10-26"]);
    expect(await weeksIn("Asia/Tokyo")).toEqual(["(none)", "2026-11-02"]);
  });

  test("names the choices when it gets another word", () => {
    const { status, stderr } = runReport(["--demo", "--by", "day"]);
    expect([status, stderr]).toEqual([2, expect.stringContaining("source, project, week, model")]);
  });
});
