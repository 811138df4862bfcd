import { expect, test } from "vitest";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { scratchDirectory } from "../../support/paths.ts";
import { prompt, record, reportOf } from "../../support/records.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const reportOn = (files) => reportOf(writeFiles(files));
const judged = (seconds, fields) => record(seconds, "allow", { signals: { destructive: 0.01 }, ...fields });

test("interventions count what every check sent, and nothing that was held back or only observed", async () => {
  const { overview, observed } = await reportOn({
    "a.jsonl": [
      ...["note", "trip", "deny", "trip-repeat", "silent-cap", "allow"].map((decision) => record(0, decision)),
      ...["noticed", "emphatic", "quiet"].map((decision) => record(1, decision, { check: "notice" })),
      ...["block", "would-block"].map((decision) => record(2, decision, { check: "stop" })),
      record(3, "flagged", { check: "screen" }),
      record(4, "flagged", { check: "screen", observed: true }),
    ],
  });
  expect(overview.interventions).toEqual({ total: 7, by_check: { gate: 3, notice: 2, screen: 1, stop: 1 } });
  expect(observed.interventions).toEqual({ total: 1, by_check: { screen: 1 } });
});

test("waiting counts timeouts and sessions with none, but no remembered answer", async () => {
  const { overview } = await reportOn({
    "a.jsonl": [
      judged(0, { latency_ms: 400 }),
      judged(1, { latency_ms: 400, memo: true }),
      record(2, "error", { latency_ms: 1500, error_kind: "timeout" }),
      judged(3, { latency_ms: 250, session_id: "s2" }),
      record(4, "skip", { session_id: "s3" }),
    ],
  });
  expect(overview.wait_seconds).toEqual({ total: 2.15, per_session: { median: 0.25, p90: 1.9 } });
});

test("the commands judged most leave out what today's rules skip, be they built in or the user's", () => {
  const commands = ["git commit -m x", "./report.sh weekly", "./other.sh"].flatMap((command) => Array(3).fill(command));
  const log = commands.map((subject, second) => judged(second, { tool_name: "Bash", subject }));
  const env = { HOME: scratchDirectory() };
  writeFiles({ ".claude/jev/decisions.jsonl": log }, env.HOME);
  const named = () => reportJson(["--with-text"], { env }).judged_most.commands.map(({ command }) => command);
  expect(named().sort()).toEqual(["other.sh", "report.sh"]);
  expect(runReport(["rules", "add", "skip", "Bash(./report.sh *)", "--yes"], { env })).toMatchObject({ status: 0 });
  expect(named()).toEqual(["other.sh"]);
});

test("a quiet week fits 60 lines, and --full shows every chart and table", () => {
  const [path] = writeFiles({ "a.jsonl": [...generateLog({ seed: 3, records: 400, workdays: 5, riskiness: 0 })] });
  const [brief, full] = [[], ["--full"]].map((flags) => runReport([path, ...flags]).stdout);
  expect(brief.trimEnd().split("\n").length, brief).toBeLessThanOrEqual(60);
  expect(brief.match(/^[1-6]\. /gm)).toHaveLength(6);
  expect(brief).not.toMatch(/mentions_target|in force/);
  expect(full).toMatch(/mentions_target.*in force/s);
});

test("each source's latest settings are held against what most sources run", async () => {
  const runs = (seconds, auto, fields) =>
    judged(seconds, { thresholds: { auto }, policy: { mode: "advisory" }, release: "0.10.0+abc", ...fields });
  const { setups, findings } = await reportOn({
    "ana.jsonl": [runs(0, 0.7), runs(9, 0.9)],
    "bo.jsonl": [runs(0, 0.9, { release: "0.9.0+abc" })],
    "cy.jsonl": [runs(0, 0.9), runs(9, 0.7)],
    "di.jsonl": [runs(0, 0.9), prompt(9, { policy: { mode: "off" }, release: "0.10.0+abc" })],
    "ed.jsonl": [record(0, "test-passed", { check: "verification" })],
    "flo.jsonl": [prompt(0, { policy: { mode: "off" } }), runs(9, 0.9)],
  });
  expect(setups.ana).toMatchObject({ mode: "advisory", thresholds: { auto: 0.9 }, off_policy: [] });
  expect(setups.cy.off_policy).toEqual([{ setting: "auto", value: 0.7, team: 0.9 }]);
  expect(findings.map(({ text }) => text)).toEqual([
    "The gate is off for di, ed, so no call is stopped there.",
    "cy is off the team's policy: auto is 0.7, not 0.9.",
    "The plugin is older than 0.10.0 for bo, ed.",
  ]);
});
