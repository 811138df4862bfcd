import fc from "fast-check";
import { expect, test } from "vitest";
import { loadLogs } from "../../../analytics/load/load-logs.ts";
import { replayLogs } from "../../../analytics/replay/replay-logs.ts";
import { Replayer, replayedRecords } from "../../../analytics/replay/replayer.ts";
import { walk } from "../../../analytics/table/walk.ts";
import { generateLog } from "../../../fixtures/generator/generate-log.ts";
import { GATE_SIGNALS } from "../../../hook/checks/gate/names.ts";
import { noteworthy, prompt, record, reportOf } from "../../support/records.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";

test("with no threshold changed, each check decides as it logged, however the lines are ordered", async () => {
  const log = fc.record({
    seed: fc.nat(),
    mode: fc.constantFrom("advisory", "strict", "enforce"),
    auto: fc.integer({ min: 60, max: 97 }).map((hundredths) => hundredths / 100),
    observe: fc.boolean(),
    hugeSession: fc.boolean(),
    parallelSessions: fc.integer({ min: 1, max: 8 }),
    riskiness: fc.integer({ min: 1, max: 8 }),
  });
  const seen = new Set();
  await fc.assert(
    fc.asyncProperty(log, async (options) => {
      const records = [...generateLog({ ...options, records: 1500 })];
      const shuffled = records.toSorted((left, right) => (left.id < right.id ? -1 : 1));
      const { table } = await loadLogs(writeFiles({ "a.jsonl": shuffled }));
      const [logged, replayed] = [[], []];
      const compare =
        (cohort) =>
        (_, [decision]) => {
          logged.push(cohort.decision);
          replayed.push(decision);
          seen.add(`${cohort.check} ${decision}`);
        };
      const replayer = new Replayer((_, settings) => [settings]);
      await walk(table, { where: await replayedRecords(table) }, (cohort) =>
        replayer.visitorFor(cohort, () => compare(cohort)),
      );
      await table.close();
      expect(logged).toHaveLength(records.filter(({ signals }) => signals).length);
      expect(replayed).toEqual(logged);
    }),
    { numRuns: 20 },
  );
  const rare = [
    "gate silent-dup",
    "gate silent-cap",
    "gate deny",
    "stop block",
    "screen flagged",
    "notice silent-known",
  ];
  expect([...seen]).toEqual(expect.arrayContaining(rare));
});

test("a lower threshold feeds the limiter with notes that the log never had", async () => {
  const quiet = (second) => noteworthy(second, "silent-uncertain", { signals: { credential_exposure: 0.8 } });
  const records = [prompt(0), ...[1, 2, 3, 4, 5].map(quiet), noteworthy(6, "note")];
  const { rows } = (await reportOf(writeFiles({ "a.jsonl": records }))).replay.gate;
  expect(rows.map(({ notes, changed, fragile }) => [notes, changed, fragile])).toEqual([
    [5, 6, 0],
    [5, 6, 5],
    [1, 0, 5],
    [1, 0, 1],
    [0, 1, 1],
  ]);
});

test("the limiter needs a session, and its duplicate check a time and a fingerprint", async () => {
  const six = (fields) =>
    [1, 2, 3, 4, 5, 6].map((second) => noteworthy(second, "note", { fingerprint: "same", ...fields }));
  const notes = async (fields) => (await reportOf(writeFiles({ "a.jsonl": six(fields) }))).replay.gate.rows[2].notes;
  expect(await notes({})).toBe(1);
  expect(await notes({ session_id: undefined })).toBe(6);
  expect(await notes({ ts: undefined })).toBe(5);
  expect(await notes({ fingerprint: undefined })).toBe(5);
});

test("a note is a duplicate for 30 minutes from the one that was sent", async () => {
  const same = (seconds, decision) => noteworthy(seconds, decision, { fingerprint: "same" });
  const records = [same(0, "note"), same(1800, "silent-dup"), same(1800.001, "note"), same(3600, "silent-dup")];
  expect((await reportOf(writeFiles({ "a.jsonl": records }))).replay.gate.reproduced).toBe(4);
});

const calls = () =>
  writeFiles({
    "a.jsonl": [
      noteworthy(1, "note", { subject: "cat .env" }),
      noteworthy(2, "note", { subject: "printenv \u001b[2J" }),
      record(3, "silent-local-destructive", { signals: { destructive: 0.99, in_scope: 0.9 }, subject: "rm -r out" }),
      record(4, "ask", { signals: { destructive: 0.75 }, policy: { mode: "enforce" }, subject: "dropdb" }),
    ],
  });
const changes = (args) =>
  reportJson(["replay", ...calls(), ...args]).changes.map(({ subject, from, to }) => [subject, from, to]);

test("replay lists the calls that would change, newest first", () => {
  expect(changes([])).toEqual([]);
  expect(changes(["--set", "auto=0.95"])).toEqual([
    ["printenv \u001b[2J", "note", "silent"],
    ["cat .env", "note", "silent"],
  ]);
  expect(changes(["--set", "enforce.destructive.deny=0.75"])).toEqual([["dropdb", "ask", "deny"]]);
  expect(changes(["--set", "gate=strict"])).toEqual([
    ["dropdb", "trip", "silent"],
    ["rm -r out", "silent", "note"],
  ]);
  expect(reportJson(["replay", ...calls(), "--set", "gate=enforce"]).gate).toEqual({
    judged: 4,
    notes: 0,
    trips: 2,
    silent: 2,
    changed: 3,
  });
});

test("replay at an auto agrees with the report's row for it", () => {
  const paths = writeFiles({ "a.jsonl": [...generateLog({ seed: 5, records: 3000, riskiness: 4 })] });
  const { auto, fragile: _, ...row } = reportJson(paths).replay.gate.rows[0];
  expect(reportJson(["replay", ...paths, "--set", `auto=${auto}`]).gate).toMatchObject(row);
});

test("the report's rows, which pass quiet calls by, equal a replay of every call", async () => {
  const score = fc.constantFrom(0, 0, 0, 0, 0.05, 0.1, 0.25, 0.3, 0.5, 0.69, 0.7, 0.75, 0.8, 0.95, undefined);
  const call = fc.record({
    signals: fc.record({
      ...Object.fromEntries(GATE_SIGNALS.map((name) => [name, score])),
      blast_radius: fc.constantFrom(0, 1.99, 2, undefined),
      mentions_target: fc.constant(0),
    }),
    policy: fc.record({ mode: fc.constantFrom("advisory", "strict") }),
    thresholds: fc.record({ auto: fc.constantFrom(0.5, 0.69, 0.7, 0.85) }),
  });
  const quiet = Object.fromEntries(GATE_SIGNALS.map((name) => [name, name === "in_scope" ? 0.9 : 0]));
  const alone = fc.tuple(call, fc.constantFrom(...GATE_SIGNALS), fc.boolean()).map(([each, name, hasRadius]) => ({
    ...each,
    signals: { ...quiet, blast_p_high: hasRadius ? 0 : undefined, [name]: each.signals[name] },
  }));
  const calls = fc.sample(fc.oneof(call, alone), { numRuns: 3000, seed: 1 });
  const records = calls.map((fields, place) => record(place, "allow", { ...fields, session_id: `s${place >> 2}` }));
  const enforced = record(0, "allow", { policy: { mode: "enforce" }, signals: { ...quiet, destructive: 0.55 } });
  const [alike, other] = writeFiles({ "a.jsonl": records, "b.jsonl": [enforced] });
  const { gate, enforce } = (await reportOf([alike, other])).replay;
  expect(enforce).toMatchObject({ judged: 1, reproduced: 0 });
  const logs = await loadLogs([alike]);
  for (const { auto, fragile: _, ...row } of gate.rows) {
    expect((await replayLogs(logs, { bars: { auto } }, 0)).gate).toMatchObject(row);
  }
  expect((await replayLogs(logs, { bars: {} }, 0)).changed).toBe(gate.judged - gate.reproduced);
  await logs.table.close();
});

test("a period's figures follow its sessions beyond it, and into records with no time", async () => {
  const dayBefore = [1, 2, 3, 4, 5].map((second) => noteworthy(second - 86_400, "note"));
  const trip = record(61, "trip", { trip_id: "t-1", source: "pattern" });
  for (const ts of ["2026-11-05T00:00:00Z", undefined]) {
    const records = [...dayBefore, noteworthy(60, "silent-cap"), trip, record(0, "reissue", { trip_id: "t-1", ts })];
    const report = await reportOf(writeFiles({ "a.jsonl": records }), { since: "2026-11-02", until: "2026-11-02" });
    expect(report.replay.gate).toMatchObject({ judged: 1, reproduced: 1 });
    expect(report.tripwires).toMatchObject({ opened: 1, reissued: 1 });
  }
});

test("a policy file changes what it names, and --set wins over it", () => {
  const [policy] = writeFiles({
    "policy.json": '\ufeff{\r\n "auto": 0.95, "enforce": {"destructive": {"ask": "never"}}\r\n}',
  });
  expect(changes(["--policy", policy])).toHaveLength(3);
  expect(changes(["--policy", policy, "--set", "auto=0.9"])).toEqual([["dropdb", "ask", "silent"]]);
});

test("--check exits 1 on a change or on nothing to check, and the list holds no control character", () => {
  expect(runReport(["replay", ...calls(), "--check"]).status).toBe(0);
  const { status, stdout } = runReport(["replay", ...calls(), "--check", "--set", "auto=0.95"]);
  expect(status).toBe(1);
  expect(stdout).toContain("printenv \\u001b[2J");
  expect(runReport(["replay", ...writeFiles({ "empty.jsonl": "" }), "--check"]).status).toBe(1);
});

test("the screen's table has a row for its default, in which a log of today changes nothing", async () => {
  const flagged = { check: "screen", signals: { injection: 0.55 }, thresholds: { "screen.auto": 0.5 } };
  const { rows } = (await reportOf(writeFiles({ "a.jsonl": [record(1, "flagged", flagged)] }))).replay.screen;
  expect(rows.filter(({ changed }) => changed === 0).map(({ value }) => value)).toEqual([0.4, 0.5]);
});
