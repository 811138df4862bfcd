import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasOutsideData, outsideData, readJsonLines, scratchDirectory } from "../../support/paths.ts";
import { record } from "../../support/records.ts";
import { reportJson, runReport, writeFiles } from "../../support/run-report.ts";
import { transcript } from "../../support/transcripts.ts";

const REFUSED = "The user doesn't want to proceed with this tool use.";

const work = (options) =>
  transcript(options)
    .prompt("Ship the private-feature")
    .bash("ls")
    .bash("npm test | tail -3", "Tests: 2 failed, 5 passed")
    .bash("npm test", "Exit code 1\n1 failed", { is_error: true })
    .bash("git push origin private-branch")
    .bash("cd app && git push")
    .bash("git reset --hard private-commit")
    .bash("rm -rf /home/dev", REFUSED, { is_error: true })
    .says("The feature is shipped, and all of its tests now pass.");

function homeWith(files) {
  const HOME = scratchDirectory();
  writeFiles(files, join(HOME, ".claude"));
  return { env: { HOME }, cwd: HOME };
}
const oneSession = (more) => homeWith({ "projects/-shop/a.jsonl": work().lines, ...more });
const backtest = (args, home) => reportJson(["backtest", ...args], home);

test("it counts what the hooks would have done, and writes nothing", () => {
  const home = oneSession();
  expect(backtest(["--with-text"], home)).toMatchObject({
    schema: 1,
    input: { files: 1, sessions: 1, prompts: 1, tool_calls: 7, duplicates: 0, damaged: 0 },
    gate: { calls: 7, skipped: 3, judged: 2, stopped: 2 },
    requests: { gate: { count: 2, answered: 0 }, notice: { count: 2 }, stop: { count: 1 } },
    hidden_failures: 1,
    checks: { runs: 2, failed: 1 },
    stopped_calls: [
      { rule: "rm-rf-wide", project: "shop", fate: "refused", decided_by: "person" },
      { rule: "git-reset-hard", fate: "ran", subject: "git reset --hard private-commit" },
    ],
    judged_most: [{ command: "git push", judged: 2 }],
    wait_seconds_per_session: { median: 1.5, p90: 1.5 },
  });
  expect(runReport(["backtest"], home).stdout).toMatch(
    /Hidden failures.*you refused it.*The price.*assumption.*git push/s,
  );
  expect(readdirSync(join(home.cwd, ".claude"))).toEqual(["projects"]);
});

test("what gets passed on holds no command unless asked to", () => {
  const home = oneSession();
  for (const format of [["--json"], ["--markdown"], ["--html", "-"]]) {
    const output = (...more) => runReport(["backtest", ...format, "--set", "gate=off", ...more], home).stdout;
    expect(output()).toMatch(/shop/);
    expect(runReport(["backtest", ...format], home).stdout).toContain("git push");
    expect(output()).not.toMatch(/private-/);
    expect(output("--with-text")).toContain("private-commit");
  }
  for (const typed of [["--ask", "--yes"], ["--with-text"]]) {
    expect(runReport(["backtest", "--markdown", "--for-claude", ...typed], home).status).toBe(2);
  }
});

test("without text, the commands judged most keep only the words that every user shares", () => {
  const session = transcript().prompt("Go");
  const own = ["./private-a.sh", "private-b", "make private-c", "npm run private-d", "git private-e"];
  for (const command of [...own, "git push", "git push", "git push", "rm private-f"]) session.bash(command);
  const { judged_most } = backtest([], homeWith({ "projects/-p/a.jsonl": session.lines }));
  expect(judged_most.map(({ judged, command }) => `${judged} ${command}`)).toEqual([
    "3 git push",
    "2 (other programs)",
    "1 git (other)",
    "1 make (other)",
    "1 npm run (other)",
    "1 rm",
  ]);
});

test("a command that is judged often comes with the rule that would skip it", () => {
  const session = transcript().prompt("Go").bash("./report.sh weekly 1").bash("./report.sh weekly 2").bash("rm a");
  const { judged_most } = backtest(["--with-text"], homeWith({ "projects/-p/a.jsonl": session.lines }));
  expect(judged_most.map(({ skip_with }) => skip_with)).toEqual([
    "jev-report rules add skip 'Bash(./report.sh weekly *)'",
    undefined,
  ]);
});

test.each([
  ["go build ./...", "# shop\n./a.go:3:1: undefined: price", 1],
  ["golangci-lint run", "a.go:1:2: func price is unused (unused)\n1 issues:", 1],
  ["make build", "make: *** [all] Error 1", 1],
  ["make build", "a.c:1:9: error: expected ';'", 1],
  ["cargo clippy", "error: could not compile `shop`", 1],
  ["npm run build", "Failed to compile.", 1],
  ["pnpm test", " ELIFECYCLE  Test failed. See above for more details.", 1],
  ["golangci-lint run", "0 issues.", 0],
  ["make build", "a.c:1:9: warning: unused variable", 0],
  ["go test -v ./...", "    a_test.go:12: got the expected error: closed\nPASS", 0],
])("a piped %s that prints %j is %i hidden failure", (command, output, count) => {
  const home = homeWith({
    "projects/-p/a.jsonl": transcript().prompt("Go").bash(`${command} 2>&1 | tail`, output).lines,
  });
  expect(backtest([], home)).toMatchObject({ checks: { runs: 1 }, hidden_failures: count });
});

test("progress is shown on stderr, and the figures stay clean", () => {
  const home = homeWith({ "projects/-p/a.jsonl": [...work().lines, { padding: "x".repeat(2e6) }] });
  // On this clock every run is a long one.
  const slow = "data:text/javascript,let%20t=0;performance.now=()=>t+=6e4";
  const { stdout, stderr } = runReport(["backtest", "--json"], {
    ...home,
    env: { ...home.env, NODE_OPTIONS: `--import=${slow}` },
  });
  expect(stderr).toMatch(/^Reading transcripts: 0 of 2 MB \(1\d%\)\n.*2 of 2 MB \(100%\)\n$/s);
  expect(JSON.parse(stdout).input.tool_calls).toBe(7);
});

test("a fork, a resume and an earlier copy count once, for the original", () => {
  const original = work();
  const fork = transcript({ cwd: "/home/dev/fork", start: "2026-11-03T10:00:00Z" }).line("queue-operation", {});
  fork.lines.push(...original.lines.map((line) => ({ ...line, sessionId: fork.id, cwd: "/home/dev/fork" })));
  const home = homeWith({
    "projects/-fork/a.jsonl": fork.prompt("Go on").bash("ls").lines,
    [`projects/-shop/${original.id}.jsonl`]: [...original.lines, ...original.lines],
    [`projects/-shop/${original.id}.orphaned-1.jsonl`]: original.lines.slice(0, 5),
  });
  const { input, stopped_calls } = backtest([], home);
  expect(input).toMatchObject({ files: 3, sessions: 2, prompts: 2, tool_calls: 8, duplicates: 37 });
  expect(stopped_calls.map(({ project }) => project)).toEqual(["shop", "shop"]);
});

test("threads give the figures that one thread gives, copies included", () => {
  const sessions = Array.from({ length: 5 }, () => work().lines);
  const files = (padding) =>
    Object.fromEntries(
      [...sessions, sessions[0]].map((lines, n) => [`projects/-p/${n}.jsonl`, [...lines, { padding }]]),
    );
  const [small, large] = ["", "x".repeat(2 ** 22)].map((padding) => backtest([], homeWith(files(padding))));
  expect(small.input).toMatchObject({ tool_calls: 35, duplicates: 16 });
  expect(large).toEqual(small);
});

test("filters and a sample choose what is counted", () => {
  const home = oneSession({
    "projects/-blog/b.jsonl": work({ cwd: "/home/dev/blog", start: "2026-11-05T23:30:00Z" }).lines,
  });
  const projects = (...args) => [...new Set(backtest(args, home).stopped_calls.map(({ project }) => project))];
  expect(projects("--project", "blog")).toEqual(["blog"]);
  expect(projects("--until", "2026-11-05")).toEqual(["blog", "shop"]);
  expect(projects("--until", "2026-11-05", "--tz", "Asia/Tokyo")).toEqual(["shop"]);
  expect(projects("--since", "2026-11-03")).toEqual(["blog"]);
  expect(projects("--sample", "1")).toHaveLength(1);
  expect(runReport(["backtest", "--project", "shoop"], home).stderr).toContain("They have: blog, shop");
});

test("a change is held against the settings in force, plugin options included", () => {
  const session = transcript().prompt("Go").bash("mkdir a").bash("ls");
  const home = homeWith({ "projects/-p/a.jsonl": session.lines });
  expect(backtest(["--set", "gate=strict"], home).changes).toMatchObject([
    { check: "gate", from: "skip", to: "judged" },
  ]);
  const noted = { v: 1, options: [{ name: "gate", value: "strict", from: "plugin option" }], bars: {}, problems: [] };
  writeFiles({ ".claude/jev/options-in-force.json": [noted] }, home.cwd);
  expect(backtest(["--set", "gate=strict"], home)).toMatchObject({ changes: [], gate: { judged: 1 } });
});

test("plan mode's own file is no change outside the project", () => {
  const session = transcript();
  for (const path of ["plans/calm-wolf.md", "plans/../CLAUDE.md", "plans/run.sh"]) {
    session.uses(path, "Write", { file_path: `/home/dev/.claude/${path}`, content: "x" });
  }
  expect(backtest([], homeWith({ "projects/-p/a.jsonl": session.lines })).gate).toMatchObject({
    skipped: 1,
    judged: 2,
  });
});

test("the waiting rests on the user's own latency", () => {
  const log = [100, 200, 900].map((latency_ms, n) => record(n, "allow", { latency_ms }));
  expect(backtest([], oneSession({ "jev/decisions.jsonl": log }))).toMatchObject({
    latency: { ms: 200, from: "log" },
    wait_seconds_per_session: { median: 1 },
  });
});

describe("its log", () => {
  function written() {
    const home = oneSession({ "live.jsonl": [record(1, "skip")] });
    backtest(["-o", "b.jsonl"], home);
    return home;
  }

  test("has the same ids each time, and replaces only its like", () => {
    const home = written();
    const first = readFileSync(join(home.cwd, "b.jsonl"), "utf8");
    backtest(["-o", "b.jsonl"], home);
    expect(readFileSync(join(home.cwd, "b.jsonl"), "utf8")).toBe(first);
    const records = readJsonLines(join(home.cwd, "b.jsonl"));
    expect(new Set(records.map(({ id }) => id)).size).toBe(records.length);
    for (const other of [".claude/live.jsonl", ".claude/projects/-shop/a.jsonl"]) {
      expect(runReport(["backtest", "-o", other], home).stderr).toContain("is no log of a backtest");
    }
  });

  test("is reported as what would have happened, with nothing about re-issues", () => {
    const home = written();
    const { tripwires, findings } = reportJson(["b.jsonl"], home);
    expect(tripwires).toMatchObject({ opened: 2, not_reissued: 0 });
    expect(findings[0].command).toBe("jev-report backtest --ask");
    expect(runReport(["b.jsonl"], home).stdout).toContain("what would have happened");
  });

  test("joins live figures only when asked to, also after redact", () => {
    const home = written();
    expect(runReport(["redact", "b.jsonl", ".claude/live.jsonl", "--as", "me", "-o", "r.jsonl"], home).status).toBe(0);
    const { input, tripwires } = reportJson(["r.jsonl"], home);
    expect([input.records, input.filtered, tripwires.opened]).toEqual([1, 0, 0]);
    expect(reportJson(["r.jsonl", "--with-backtest"], home).input.records).toBe(1 + input.backtest.left_out);
  });
});

test.skipIf(!hasOutsideData)("on real sessions, with every check on, figures alone equal those of a full run", () => {
  const samples = outsideData("transcripts/projects");
  const everyCheck = ["filter", "route_prompts", "screen_results"].flatMap((name) => ["--set", `${name}=true`]);
  const [quick, full] = [[], ["--with-text"]].map((args) => backtest([samples, ...everyCheck, ...args]));
  const counts = ({ input, gate, checks, requests, hidden_failures, errors }) => {
    return { input, gate, checks, hidden_failures, errors, asked: Object.values(requests).map(({ count }) => count) };
  };
  expect(counts(quick)).toEqual(counts(full));
  expect(quick.cost_usd / full.cost_usd).toBeCloseTo(1, 1);
  const text = readdirSync(samples, { recursive: true })
    .flatMap((name) => (name.endsWith(".jsonl") ? readFileSync(join(samples, name), "utf8") : []))
    .join("");
  const ids = new Set([...text.matchAll(/"type": ?"tool_use", ?"id": ?"(\w+)"/g)].map(([, id]) => id));
  expect(quick).toMatchObject({ input: { sessions: 20, prompts: 74, tool_calls: ids.size, damaged: 0 } });
  expect(quick.errors).toEqual({});
});
