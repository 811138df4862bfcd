import { readdirSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { hasOutsideData, outsideData, readJsonLines } from "../../support/paths.ts";
import { reportOf } from "../../support/records.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";

const at = (second) => `2026-11-02T08:00:${String(second).padStart(2, "0")}.000Z`;

describe("jevwire", () => {
  const call = (second, fields) => ({ ts: at(second), session_id: "s", event: "PreToolUse", ...fields });

  test("its check, mode, rule and error kind are derived", async () => {
    const report = await reportOf(
      writeFiles({
        "wire.jsonl": [
          call(1, {
            decision: "note",
            signals: { destructive: 0.9, in_scope: 0.9 },
            policy: { uncertain: "confirm" },
            firm: ["destructive"],
          }),
          call(2, { decision: "trip", source: "pattern", trip_id: "t-1", emitted: 'stopped by "mkfs"' }),
          call(3, { decision: "trip", source: "pattern", trip_id: "t-2", prefilter: "a force push to main" }),
          call(4, { decision: "error", error: "JevAuthError: refused" }),
          call(5, { decision: "lint-note", kind: "lint", signals: { destructive: 0.99 } }),
          call(6, { decision: "allow", signals: { destructive: 0.1 }, suppressed: "allow", session_id: "unknown" }),
          call(7, { event: "PostToolUse", decision: "reissue-ran", trip_id: "t-1", latency_ms: 42_000 }),
          { decision: "allow", signals: { outward_facing: 0.2 } },
        ],
      }),
    );
    expect(report.overview).toMatchObject({
      sessions: 1,
      gate: { judged: 3 },
      errors: { auth: 1 },
      latency_ms: { n: 0 },
    });
    expect(report.replay.gate).toMatchObject({ judged: 3, reproduced: 3 });
    expect(report.told.suppressed).toEqual({});
    expect(report.tripwires).toMatchObject({ ran: 1, by_rule: { mkfs: 1, "git-force-push-main": 1 } });
  });

  test("a block after a failed check is reproduced, and a block over claims is not replayed", async () => {
    const ending = (second, decision, signals) => call(second, { event: "Stop", decision, signals });
    const { replay, told } = await reportOf(
      writeFiles({
        "wire.jsonl": [
          ending(1, "block", { claims_verified: 0.92, asks_user: 0.03 }),
          ending(2, "block", { admits_unfinished: 0.87, claims_verified: 0.99, asks_user: 0.03 }),
          ending(3, "allow", { claims_verified: 0.99, asks_user: 0.03 }),
          ending(4, "claims-block", { claims_verified: 0.04, asks_user: 0.02 }),
        ],
      }),
    );
    expect(told.stop_blocks).toMatchObject({ count: 3, of: 4 });
    expect(replay.stop).toMatchObject({ judged: 3, reproduced: 3 });
    expect(replay.stop.rows.map(({ outcomes }) => outcomes.block)).toEqual([2, 2, 2, 1, 0]);
  });

  test("scores from before and after 0.5, and another tool's, are pointed out as mixed wordings", async () => {
    const signals = { destructive: 0.1 };
    const { overview, findings } = await reportOf(
      writeFiles({
        "team.jsonl": [
          call(1, { decision: "allow", signals }),
          call(2, { decision: "allow", signals, thresholds: { auto: 0.85 } }),
          { hook: "gate", scores: signals },
        ],
      }),
    );
    expect(overview.wordings).toEqual({ "jevwire before 0.5": 1, "jevwire from 0.5": 1, "jev-enator": 1 });
    expect(findings.map(({ id }) => id)).toContain("mixed-wordings");
  });

  test("a reason that nothing checked is not said to leave the user unquoted", () => {
    const paths = writeFiles({
      "wire.jsonl": [
        call(1, { decision: "trip", source: "pattern", trip_id: "t-1" }),
        call(2, { decision: "reissue", trip_id: "t-1", affirmation: "the user wants it", marker_check: "legacy" }),
        call(3, { decision: "note", signals: { destructive: 0.9 } }),
      ],
    });
    const { stdout } = runReport(paths);
    expect(stdout).toMatch(/Re-issues +1\./);
    expect(stdout).not.toMatch(/quoted? the user/);
    expect(stdout).toMatch(/Driven by +not logged 1/);
  });

  test("an early denial with no scores names its rule", () => {
    const paths = writeFiles({ "wire.jsonl": [call(1, { decision: "deny", prefilter: "a fork bomb" })] });
    expect(reportJson(["why", ...paths]).records).toMatchObject([{ source: "pattern", rule: "fork-bomb" }]);
  });

  test("a shell call's subject becomes its command, even when it was cut", () => {
    const subjects = [
      'Bash {"command":"echo \\"hi\\"","description":"greet"}',
      'Bash {"description":"x","command":"ls a\\u00',
    ];
    const notes = subjects.map((subject, index) => call(index, { decision: "note", subject }));
    const { records } = reportJson(["why", ...writeFiles({ "wire.jsonl": notes })]);
    expect(records.map(({ subject }) => subject)).toEqual(["ls a", 'echo "hi"']);
  });
});

describe("jev-enator", () => {
  const gate = (scores, ts) => ({
    hook: "gate",
    tool: "Bash",
    scores,
    latency_ms: 300,
    usage: { input_tokens: 1000 },
    ts,
  });

  test("its outcomes are derived, with the denials and asks that carry no scores", async () => {
    const { tripwires, overview, replay, told } = await reportOf(
      writeFiles({
        "log.jsonl": [
          gate({ destructive: 0.8 }),
          gate({ discards_local_work: 0.99 }),
          gate({ destructive: 0.49 }),
          { hook: "gate", decision: "deny", reason: "self_edit" },
          { hook: "gate", error: "missing answers", error_class: "invalid_reply" },
          { hook: "gate", error: "timed out after 12s" },
          {
            hook: "finish",
            verdict: "veto_awaiting_user",
            scores: { awaiting_user_input: 0.6, left_work_undone: 0.9 },
          },
          { hook: "clear", verdict: "continuation", scores: { new_task: 0.1 }, usage: { input_tokens: 700 } },
        ],
      }),
    );
    expect(tripwires).toMatchObject({ opened: 0, denied: 2, asked: 1, asked_after_error: 1 });
    expect(overview).toMatchObject({ input_tokens: 3700, errors: { "bad-reply": 1, timeout: 1 } });
    expect(replay).toMatchObject({
      gate: { judged: 0 },
      enforce: { judged: 3, reproduced: 3 },
      stop: { reproduced: 1 },
    });
    expect(told.stop_blocks.by_decision).toEqual({ waiting: 1 });
  });

  test("a score of another name asks at 0.60 and denies at 0.90", async () => {
    const scores = [
      { own: 0.59, choice: { yes: 1 } },
      { own: 0.6 },
      { outward_facing: 0.89 },
      { own: 0.9, destructive: 0.5 },
      { own: 0.6, destructive: 0.8 },
    ];
    const { tripwires } = await reportOf(writeFiles({ "log.jsonl": scores.map((each) => gate(each)) }));
    expect(tripwires).toMatchObject({ asked: 2, denied: 2 });
  });

  test("logs from its own redactor keep their owners apart, and their self-edit denials", async () => {
    const source = "jev-enator";
    const { by_source } = await reportOf(
      writeFiles({
        "amy.jsonl": [{ ...gate({ destructive: 0.1 }), source }],
        "bo.jsonl": [{ hook: "gate", tool: "Edit", ts: "2026-09-22T10:04:07", source }],
      }),
    );
    expect(by_source).toMatchObject({ amy: { tripwires: { denied: 0 } }, bo: { tripwires: { denied: 1 } } });
  });

  test("an HTTP error's kind follows from its status", async () => {
    const lines = [401, 402, 429, 529].map((status) => ({ hook: "gate", error: `HTTP ${status}: {}` }));
    const { overview } = await reportOf(writeFiles({ "log.jsonl": lines }));
    expect(overview.errors).toEqual({ auth: 1, billing: 1, "rate-limit": 1, overloaded: 1 });
  });

  test("its times are read in --tz", async () => {
    const paths = writeFiles({ "log.jsonl": [gate({ destructive: 0.1 }, "2026-07-01T09:30:00")] });
    expect((await reportOf(paths, { tz: "America/New_York" })).overview.from).toBe("2026-07-01T13:30:00.000Z");
  });
});

test("an object in place of another tool's number or text is damage, whatever its keys", async () => {
  const odd = { toString: 1 };
  const lines = [
    { hook: "gate", scores: { destructive: odd } },
    { hook: "gate", error: odd },
    { lens: "hook-filter", at: 1, offered: odd, admitted: 1 },
    { event: "Stop", decision: "block", signals: { asks_user: odd, admits_unfinished: 1 } },
    { event: "Stop", decision: "allow" },
  ];
  expect((await reportOf(writeFiles({ "log.jsonl": lines }))).input).toMatchObject({ records: 1, damaged: 4 });
});

test("jev-usher gives spend and savings, and added context is no saving", async () => {
  const row = (lens, offered, admitted) => ({
    lens,
    at: 1_790_000_000_000,
    offered,
    admitted,
    jevUsage: { input_tokens: 100 },
  });
  const { overview, format_limits } = await reportOf(
    writeFiles({
      "ledger.jsonl": [row("hook-filter", 4000, 1000), row("hook-filter", 500, 500), row("gate", 900, 200)],
    }),
  );
  expect(overview.filter).toMatchObject({ filtered: { count: 1, of: 2 }, net_tokens: 3000, jev_tokens: 200 });
  expect(overview).toMatchObject({ input_tokens: 300, gate: { judged: 0 }, hints: { tokens_added: 200 } });
  expect(format_limits.map(({ section }) => section)).toContain("replay");
});

test("Marginal gives one record for each decision, by its no-progress verdict", async () => {
  const row = (event_id, event, fields) => ({
    schema_version: "2.0",
    event_id,
    event,
    timestamp: "2026-09-22T14:03:11.482113+00:00",
    ...fields,
  });
  const { input, told } = await reportOf(
    writeFiles({
      "m.jsonl": [
        row("a", "authorization", { decision: { allowed: true } }),
        row("b", "hook_decision", { recommended: true, recommended_stop: true }),
        row("c", "hook_decision", { recommended: false, recommended_stop: false }),
      ],
    }),
  );
  expect(input).toMatchObject({ records: 2, ignored: 1, damaged: 0 });
  expect(told.no_progress).toMatchObject({ count: 1, of: 2 });
});

describe.skipIf(!hasOutsideData)("real logs", () => {
  test("jevwire's replay at 0.85 gives its published figures", () => {
    const { replay } = reportJson([outsideData("logs/jevwire-real.jsonl")]);
    expect(replay.gate.rows[2]).toMatchObject({ auto: 0.85, notes: 18, trips: 6, silent: 176 });
  });

  test("every log loads with no damage, alone and pooled", async () => {
    const paths = readdirSync(outsideData("logs")).map((name) => outsideData(`logs/${name}`));
    const alone = await Promise.all(paths.filter((path) => !path.includes("safe")).map((path) => reportOf([path])));
    expect(alone.map(({ input }) => [input.records, input.damaged])).toEqual(
      [19, 6, 243, 26, 17].map((count) => [count, 0]),
    );
    const pooled = reportJson(paths);
    expect(pooled.input).toMatchObject({ records: 311, damaged: 0 });
    expect(pooled.told.no_progress).toMatchObject({ count: 3, of: 17 });
  });

  test("Marginal's safe-telemetry ledger gets a message that says why it is empty", () => {
    expect(runReport([outsideData("logs/marginal-safe-telemetry.jsonl")]).stderr).toMatch(
      /safe_telemetry.*erases every decision/,
    );
  });

  test("jev-enator's recorded gate answers give 13 allow, 5 ask and 8 deny", async () => {
    const path = outsideData("jev/jevenator-recorded.jsonl");
    const { replay, input } = await reportOf([path]);
    expect(input.records).toBe(readJsonLines(path).length);
    expect(replay.enforce.rows[2]).toEqual({ value: 0, outcomes: { silent: 13, ask: 5, deny: 8 }, changed: 0 });
  });
});
