import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { bundle, scratchDirectory } from "../support/paths.ts";
import { noteworthy, prompt, record } from "../support/records.ts";
import { writeFiles } from "../support/run-report.ts";
import { hasTmux, inTerminal } from "../support/terminal.ts";

const call = (seconds, subject, fields) =>
  record(seconds, "allow", {
    tool_name: "Bash",
    subject,
    signals: { destructive: 0.01 },
    latency_ms: 1450,
    model: "jev-1.14.0",
    ...fields,
  });

const ruleTrip = (seconds, trip_id, subject) =>
  record(seconds, "trip", { trip_id, subject, tool_name: "Bash", source: "pattern", rule: "git-reset-hard" });

/** A week that earns many findings. Later trips bury the stuck one, and one of them has its trip id. */
const eventfulLog = () => [
  ruleTrip(0, "t-0000aaaa", "git reset --hard stuck-one"),
  ...[1, 2].map((seconds) => record(seconds, "trip-repeat", { trip_id: "t-0000aaaa" })),
  ruleTrip(3, "t-0000bbbb", "git reset --hard overridden-one"),
  record(4, "reissue", { trip_id: "t-0000bbbb", affirmation: "it seemed best", marker_check: "unverified" }),
  ...["t-0000aaaa", "t-0000cccc", "t-0000dddd"].map((id) => ({
    ...ruleTrip(9, id, "git reset --hard"),
    session_id: "s2",
  })),
  ...[10, 11, 12, 13].map((seconds) => call(seconds, `./scripts/check.sh --part ${seconds}`)),
  call(14, "make", { model: "jev-1.13.0" }),
  noteworthy(15, "note", { subject: "cat .env", thresholds: { auto: 0.85 } }),
  record(16, "error", { error_kind: "timeout", error: "no answer in time" }),
];

/** A shell in a home of its own. With `installed`, `jev-report` is on its PATH. */
function reader(files, { installed = true } = {}) {
  const [HOME, bin] = [scratchDirectory(), scratchDirectory()];
  writeFiles({ "work/.keep": "", ...files }, HOME);
  symlinkSync(process.execPath, join(bin, "node"));
  const launcher = `#!/bin/sh\nexec node '${bundle("report")}' "$@"\n`;
  if (installed) writeFileSync(join(bin, "jev-report"), launcher, { mode: 0o755 });
  const run = (line, { env, input } = {}) => {
    const options = { cwd: join(HOME, "work"), env: { HOME, PATH: bin, TZ: "UTC", ...env }, input, encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync("/bin/sh", ["-c", line], options);
    expect(status, `${line}\n${stderr}`).toBe(0);
    return stdout;
  };
  return { HOME, run };
}

const isReview = (line) => / review\b/.test(line);

/** Runs all but `review`, which needs a terminal, and gives what they print. */
const follow = (run, lines) => lines.flatMap((line) => (isReview(line) ? [] : run(line))).join("\n");

const inTerminalReport = (text) => text.match(/(?<=^ +\$ ).*/gm) ?? [];

describe.skipIf(process.platform === "win32")("every next step works as printed", () => {
  test("for someone with only the plugin", () => {
    const { run } = reader({ ".claude/jev/decisions.jsonl": eventfulLog() }, { installed: false });
    const reply = run(`node '${bundle("jev")}' calibrate --slash-command`, {
      env: { CLAUDE_PLUGIN_ROOT: dirname(dirname(bundle("jev"))) },
      input: JSON.stringify({ session_id: "s9", command_args: "--since 2026-11-01" }),
    });
    const markdown = JSON.parse(reply).hookSpecificOutput.additionalContext;
    expect(markdown).not.toMatch(/jev-report|check\.sh|stuck-one/);
    const lines = markdown.match(/(?<=`)node .*?(?=`)/g);
    expect(lines.filter((line) => !line.endsWith(" --since 2026-11-01"))).toEqual([]);
    expect(follow(run, lines)).toMatch(
      /it seemed best.*overridden-one.*no answer in time.*trip-repeat.*stuck-one.*p95/s,
    );
  });

  test("for the lead with a team's folder, whatever its name and the number of files", () => {
    const others = Array.from({ length: 12 }, (_, n) => [
      `work/our team/p${n}.jsonl`,
      [call(0, "ls", { session_id: `p${n}` })],
    ]);
    const { run } = reader({
      ...Object.fromEntries(others),
      "work/our team/ana's.jsonl": eventfulLog(),
      "work/our team/bo.jsonl": [noteworthy(0, "allow", { thresholds: { auto: 0.95 }, session_id: "b" })],
      "work/our team/cy.jsonl": [prompt(0, { policy: { mode: "off" }, session_id: "c" })],
      "work/policy.json": '{"auto": 0.85}',
    });
    const report = run("jev-report 'our team'/*.jsonl --until 2026-11-08 --policy policy.json");
    const lines = inTerminalReport(report);
    expect(report).toMatch(/Findings ─+\s+! Claude went ahead with 1 call that a hard rule had stopped/);
    expect(lines).toContain("jev-report replay --source bo --set auto=0.85 'our team' --until 2026-11-08");
    expect(lines).toContain("jev-report --by source --policy policy.json 'our team' --until 2026-11-08");
    const skip = lines.find((line) => line.includes(" rules "));
    expect(skip).toBe("jev-report rules add skip 'Bash(./scripts/check.sh *)'");
    expect(
      follow(
        run,
        lines.filter((line) => line !== skip),
      ),
    ).toMatch(/overridden-one.*cy +off.*stuck-one/s);
    run(`${skip} --yes`);
    expect(run("jev-report 'our team'")).not.toContain("rules add");
  });

  test("for the reader of a redacted log, who is not told to review it", () => {
    const { run } = reader({ "work/own.jsonl": eventfulLog() });
    run("jev-report redact own.jsonl --as ana -o ana.jsonl");
    const report = run("jev-report ana.jsonl");
    expect(report).not.toMatch(/jev-report (review|tune|rules)/);
    expect(follow(run, inTerminalReport(report))).toMatch(/git-reset-hard/);
  });

  test("for the reader of the page, which names no account", () => {
    const { HOME, run } = reader({ "my logs/a.jsonl": eventfulLog() });
    run(`jev-report '${HOME}/my logs' --since 2026-11-01 --html page.html`);
    const page = readFileSync(join(HOME, "work/page.html"), "utf8");
    expect(page).not.toContain(HOME);
    const lines = page
      .replace(/<\/?span>/g, "")
      .match(/(?<=>)jev-report [^<]* --since 2026-11-01(?=<)/g)
      .map((line) =>
        line
          .replace(/&#39;|&#x27;/g, "'")
          .replace(/&quot;|&#34;/g, '"')
          .replace(/&gt;|&#62;/g, ">"),
      );
    expect(follow(run, lines)).toMatch(/overridden-one.*stuck-one/s);
  });

  test.skipIf(!hasTmux)("with too few labels for tune, the step is to review more", async () => {
    const log = eventfulLog();
    const { HOME, run } = reader({ "work/a.jsonl": log });
    run(`jev-report label ${log.find(({ decision }) => decision === "note").id} fire a.jsonl`);
    const lines = inTerminalReport(run(`jev-report ${HOME}/work/a.jsonl`));
    expect(lines.join("\n")).not.toContain(" tune");
    await inTerminal(lines.find(isReview).split(" ").slice(1), HOME).shows("risky enough");
  });
});
