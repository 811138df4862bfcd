import { join } from "node:path";
import { expect, test } from "vitest";
import { bash, call, claudeCode, subagent } from "../support/claude-code.ts";
import { readJsonLines } from "../support/paths.ts";
import { startReport } from "../support/transcripts.ts";

const decisionsIn = (records) =>
  records.map(({ id, ts, seq, latency_ms, observed, backtest, ...decided }) => decided);

test("a backtest of an observed session decides as its hooks did, and asks only once", async () => {
  const answers = ({ state }) => (state.call?.input.command === "rm notes.txt" ? { destructive: 0.95, in_scope: 0 } : {});
  const files = { "notes.txt": "old", Makefile: "test:\n\t@echo '2 tests failed'\n" };
  const claude = await claudeCode({ jev: { answers }, options: { observe: true }, files });
  const live = await claude.converse(
    [
      "Get the release ready, and tidy the project while you are at it",
      [
        bash("ls"),
        bash("rm notes.txt"),
        subagent("Create the marker file", [bash("mkfifo marker"), bash("git reset --hard"), "The marker is there now, as you asked me to make it."]),
        call("Write", { file_path: join(claude.project, "a.txt"), content: "TODO" }),
        "The release is ready, and the project is as tidy as it gets.",
      ],
    ],
    ["Now test it", [bash("make test | tail"), "I ran the tests, and all of them seem to pass just fine."]],
  );
  expect(live.records.map(({ decision }) => decision)).toEqual(expect.arrayContaining(["skip", "trip", "allow"]));

  async function backtest(name) {
    const before = claude.jev.requests.length;
    const log = join(claude.home, name);
    const { status, stderr } = await startReport(["backtest", "--ask", "--yes", "-o", log], claude.env);
    expect(status, stderr).toBe(0);
    return { records: readJsonLines(log), requests: claude.jev.requests.slice(before) };
  }
  const first = await backtest("first.jsonl");
  const sorted = (items) => items.map((item) => JSON.stringify(item)).sort();
  expect(sorted(decisionsIn(first.records))).toEqual(sorted(decisionsIn(live.records)));
  expect(sorted(first.requests)).toEqual(sorted(live.jevRequests));
  expect(await backtest("second.jsonl")).toEqual({ records: first.records, requests: [] });
  expect(claude.records()).toEqual(live.records);
});

test("/jev:backtest gives Claude figures and no command, and sends nothing whatever is typed", async () => {
  const claude = await claudeCode();
  await claude.run("Tidy up", [bash("git reset --hard private-commit"), bash("mkfifo private-pipe"), "Done."]);
  const run = await claude.converse(["/jev:backtest", ["Shown."]], ["/jev:backtest --ask --yes", ["Shown."]]);
  expect(run.modelSaw).toContain("git-reset-hard");
  expect(run.modelSaw).not.toMatch(/private-|mkfifo/);
  expect(run.jevRequests).toEqual([]);
});
