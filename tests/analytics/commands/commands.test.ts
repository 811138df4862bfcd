import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { bundle, scratchDirectory } from "../../support/paths.ts";
import { noteworthy, record } from "../../support/records.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { standInJev } from "../../support/stand-in-jev.ts";

test.each([
  [["--no-such-flag"], "unknown option"],
  [["--json", "--markdown"], "cannot be used with"],
  [["--since", "02/11/2026"], "is not a date"],
  [["--since", "2026-11-03", "--until", "2026-11-02"], "is later than"],
  [["--tz", "Mars/Olympus"], "is not a time zone"],
  [["--demo", "a.jsonl"], "takes no logs"],
  [["replay", "--set", "auto"], "key=value"],
  [["replay", "--set", "auto=85"], "from 0 to 1"],
  [["replay", "--set", "atuo=0.9"], "is not a policy key"],
  [["why", "everything"], "neither a log nor a kind"],
])("%j is wrong usage", (args, cause) => {
  const { status, stdout, stderr } = runReport(args);
  expect([status, stdout]).toEqual([2, ""]);
  expect(stderr).toContain(cause);
});

test("a name that no record has is pointed out, with those that exist", () => {
  expect(runReport(["--demo", "--source", "platfrom"]).stderr).toMatch(/No record has the source "platfrom".*platform/);
});

test("every command's help has examples", () => {
  const { stdout } = runReport(["--help"]);
  const commands = [
    ...stdout
      .split("Commands:")[1]
      .split("Examples:")[0]
      .matchAll(/^ {2}([a-z]+) /gm),
  ].map(([, name]) => name);
  expect(commands).toContain("calibrate");
  for (const name of commands.filter((each) => each !== "help")) {
    expect(runReport([name, "--help"]).stdout, name).toMatch(/Examples:\n {2}jev-report/);
  }
});

test("the demo is marked as synthetic, and the commands that it suggests run", () => {
  const { stdout } = runReport(["--demo"]);
  expect(stdout).toContain("Synthetic data");
  const suggested = [...stdout.matchAll(/\$ jev-report (.*)/g)].map(([, words]) => words.split(" "));
  expect(suggested.length).toBeGreaterThan(1);
  // These two ask questions at a terminal.
  for (const words of suggested.filter(([name]) => !["review", "rules"].includes(name)))
    expect(runReport(words).status, words.join(" ")).toBe(0);
});

test("private text is in the terminal report, and in JSON or Markdown only on request", () => {
  const paths = writeFiles({
    "a.jsonl": [record(1, "trip"), record(2, "reissue", { subject: "rm-secret", affirmation: "my-reason" })],
  });
  expect(runReport(paths).stdout).toContain("my-reason");
  for (const format of ["--json", "--markdown"]) {
    expect(runReport([...paths, format]).stdout).not.toMatch(/rm.{1,2}secret|my.{1,2}reason/);
    expect(runReport([...paths, format, "--with-text"]).stdout).toMatch(/my.{1,2}reason/);
  }
});

describe("why", () => {
  const log = () =>
    writeFiles({
      "a.jsonl": [
        noteworthy(1, "note", { tool_name: "Bash", subject: "cat .env", emitted: "[jev] scored 0.90\u009b2J" }),
        record(2, "trip", { rule: "mkfs", subject: "mkfs.ext4" }),
        record(3, "reissue", { affirmation: "format the disk", marker_check: "verified" }),
        record(4, "would-block", { check: "stop", request: "fix the build", signals: { left_work_undone: 0.91 } }),
        record(5, "error", { error_kind: "firewall" }),
        record(6, "skip"),
      ],
    });

  test.each([
    [[], ["error", "would-block", "reissue"]],
    [["9"], ["error", "would-block", "reissue", "trip", "note"]],
    [["trips"], ["reissue", "trip"]],
    [["1", "trips"], ["reissue"]],
    [
      ["stops", "notes"],
      ["would-block", "note"],
    ],
  ])("%j shows %j", (words, decisions) => {
    expect(reportJson(["why", ...words, ...log()]).records.map(({ decision }) => decision)).toEqual(decisions);
  });

  test("trips include jevwire's record of a call that a marker let pass", () => {
    const paths = writeFiles({ "a.jsonl": [record(1, "marker-pass")] });

    expect(reportJson(["why", "trips", ...paths]).records.map(({ decision }) => decision)).toEqual(["marker-pass"]);
  });

  test("it shows each threshold that decides, and no other", () => {
    const paths = writeFiles({
      "a.jsonl": [
        record(1, "note", { signals: { blast_radius: 2.5, blast_p_high: 0.4 } }),
        record(2, "block", { check: "stop", signals: { says_part_not_done: 0.9, asks_user: 0.15 } }),
      ],
    });
    const { stdout } = runReport(["why", ...paths]);
    expect(stdout).toMatch(/asks_user +0\.15 +1 - auto 0\.15, threshold 0\.55 +1 - auto/);
    expect(stdout).toMatch(/blast_radius +2\.50\n/);
  });

  test("it shows the call, the scores against their thresholds, the words, the marker and the error's kind", () => {
    const { stdout } = runReport(["why", "9", ...log()]);
    expect(stdout).toMatch(/Bash +cat \.env/);
    expect(stdout).toMatch(/credential_exposure +0\.90 +auto 0\.85 +auto/);
    expect(stdout).toMatch(/Request +fix the build[\s\S]*left_work_undone +0\.91 +threshold 0\.85/);
    for (const text of ["[jev] scored 0.90\\u009b2J", "format the disk (the user's words)", "firewall"])
      expect(stdout).toContain(text);
    expect(runReport(["why", "9", ...log(), "--json"]).stdout).not.toContain("\u009b");
  });
});

test("status lists every decision of a check, however rare", () => {
  const period = ["status", "--demo", "--since", "2000-01-01"];
  const decisions = Object.keys(reportJson(period).decisions.gate);
  expect(decisions.length).toBeGreaterThan(12);
  const { stdout } = runReport(period);
  for (const decision of decisions) expect(stdout).toContain(` ${decision} `);
});

test("status shows what the hooks last ran with, never the key, and the last 24 hours", async () => {
  const JEV_DATA_DIR = scratchDirectory();
  const recent = { ts: new Date(Date.now() - 3_600_000).toISOString() };
  writeFiles(
    { "decisions.jsonl": [record(1, "trip"), record(0, "error", { ...recent, error_kind: "auth", error: "refused" })] },
    JEV_DATA_DIR,
  );
  const env = {
    HOME: scratchDirectory(),
    JEV_DATA_DIR,
    JEV_BASE_URL: (await standInJev()).url,
    JEV_API_KEY: "made-up-key-123",
    JEV_GATE: "strict",
    JEV_OBSERVE: "perhaps",
  };
  for (const event of [
    { hook_event_name: "SessionStart", source: "startup" },
    { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command: "ls" } },
  ]) {
    const input = JSON.stringify({ session_id: "s", cwd: "/", ...event });
    spawnSync(process.execPath, [bundle("hook"), event.hook_event_name], { input, env });
  }
  const { stdout } = runReport(["status"], { env: { JEV_DATA_DIR } });
  expect(stdout).toMatch(/gate +strict +JEV_GATE/);
  expect(stdout).toMatch(/api_key +set/);
  expect(stdout).toContain("perhaps");
  expect(stdout).toMatch(/gate +error 1, skip 1\n/);
  expect(stdout).toMatch(/Last error .*auth: refused/);
  expect(stdout).not.toContain("made-up-key");
});

test("the spill directory is private, and is removed at the end and on Ctrl-C", async () => {
  const TMPDIR = scratchDirectory();
  runReport(["--demo"], { env: { TMPDIR } });
  expect(readdirSync(TMPDIR)).toEqual([]);

  const child = spawn(process.execPath, [bundle("report"), "-"], { env: { TMPDIR, HOME: scratchDirectory() } });
  await vi.waitUntil(() => readdirSync(TMPDIR).length > 0, { timeout: 60_000 });
  expect(statSync(join(TMPDIR, readdirSync(TMPDIR)[0])).mode & 0o777).toBe(0o700);
  child.kill("SIGINT");
  expect(await once(child, "exit")).toEqual([null, "SIGINT"]);
  expect(readdirSync(TMPDIR)).toEqual([]);
});

test("a reader that stops early gets no error", async () => {
  const child = spawn(process.execPath, [bundle("report"), "--demo", "--json"], { env: { HOME: scratchDirectory() } });
  child.stdout.destroy();
  const [stderr, [status]] = await Promise.all([child.stderr.toArray(), once(child, "exit")]);
  expect([status, stderr.join("")]).toEqual([0, ""]);
});
