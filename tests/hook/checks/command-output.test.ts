import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { disclosedOutput } from "../../../hook/checks/result/command-output.ts";
import { edited, ending, failed, fetched, play, REQUEST, ran, read } from "../../support/check-events.ts";
import { afterFailure, beforeTool, hookRig, prompt } from "../../support/hook-hosts.ts";

const PRIVATE = "plum7Harbor9x";
const state = (rig) => readFileSync(join(rig.data, "sessions/s1.state"), "utf8");
const allThatLeft = (rig) => JSON.stringify([rig.jev.requests, rig.records(), state(rig)]);

const ANNOUNCEMENTS = [
  "psql: error: connection refused",
  "fatal: not a git repository (or any of the parent directories): .git",
  "bash: line 1: jq: command not found",
  "ModuleNotFoundError: No module named 'lxml'",
  "src/a.ts(3,1): error TS2304: Cannot find name 'b'.",
  "2026-01-02 10:00:00,123 ERROR the upload stopped",
  "npm error network socket hang up",
  "unknown option --al",
  "    --- FAIL: TestTotal (0.00s)",
  "FAIL\texample.com/shop\t0.01s",
  "=== 2 failed, 3 passed in 0.12s ===",
];
const CONTENT = [
  "LOG_LEVEL=error",
  "ERROR = loud",
  "level: error",
  "  error: a field of YAML",
  "ann@example.com,failed,card 4242",
  "Error: declined,ann@example.com,4242",
  "FAILED\tann\t4242",
  "FAILED   ann   4242",
  "| error: declined | ann |",
  '{"error": "declined", "user": "ann"}',
  '  "status": "failed",',
  "Ann said that the error was hers",
];

test("of any other command than a check, only announcements of failure are kept", () => {
  const kept = disclosedOutput(
    [...CONTENT, ...ANNOUNCEMENTS, 'Error: declined {"user":"ann"}'].join("\r\n"),
    "failures",
  );
  expect(kept.split("\n")).toEqual([...ANNOUNCEMENTS, "Error: declined …"]);
  expect(disclosedOutput(kept, "failures")).toBe(kept);
});

test("a line that quotes a file of secrets is left out of a check's output", () => {
  expect(disclosedOutput(`.env: line 2: ${PRIVATE}: command not found\n1 failed`, "output")).toBe("1 failed");
});

test.each([
  ["a variable", ran("printenv DB_PASSWORD", PRIVATE)],
  ["the environment", ran("env", `PAT=${PRIVATE}\nLOG_LEVEL=error`)],
  ["a file beside a build", ran("cat notes.txt && npm run build | tail", `${PRIVATE}\nbuilt`)],
  ["a store's error", failed("vault kv get kv/db", `Error: ${PRIVATE} has expired`)],
  ["a script's rows", failed("./export.sh", `ann,${PRIVATE},error\nError: the disk is full`)],
  ["a list of passwords", failed("cat passwords.txt && ./load.sh", `Error: ${PRIVATE}`)],
  ["an edit to that list", edited("/p/passwords.txt", PRIVATE)],
  ["the error of a Read", afterFailure(beforeTool("Read", { file_path: "/p/a.txt" }), `Error: ${PRIVATE}`)],
  ["a store's result", fetched(`{"path":"prod/db","value":"${PRIVATE}"}`, "mcp__vault__read")],
  ["a store's refusal", afterFailure(beforeTool("mcp__vault__read", {}), `The old value was ${PRIVATE}`)],
])("%s reaches no request, log or session file", async (_, event) => {
  const rig = await hookRig();
  await play(rig, prompt(REQUEST), event, ending());
  expect(rig.jev.requests.at(-1).state.steps).toHaveLength(1);
  expect(allThatLeft(rig)).not.toContain(PRIVATE);
});

test("the error of an MCP tool is screened, and stays out of the digest", async () => {
  const rig = await hookRig();
  await play(rig, prompt(REQUEST), afterFailure(beforeTool("mcp__crm__get", {}), `Error: no row ${PRIVATE}`), ending());
  expect(rig.decisions("screen")).toEqual(["clean"]);
  expect(JSON.stringify(rig.jev.requests.at(-1)) + state(rig)).not.toContain(PRIVATE);
});

test("a failing test's output, and a script's announcement, reach the notice and the stop check", async () => {
  const rig = await hookRig();
  const output = "cart_test.go:9: got 3, want 4\nFAIL";
  const script = failed("./export.sh", "ann,4242\nError: the disk is full");
  await play(rig, prompt(REQUEST), ran("cd x && go test ./... 2>&1 | tail -20", output), script, ending());

  const [first, second, { steps }] = rig.jev.requests.map((request) => request.state);
  const expected = [{ output }, { output: "Error: the disk is full" }];
  expect([[first, second], steps]).toMatchObject([expected, expected]);
});

test("no hash of a secret is kept, since it would confirm a guess", async () => {
  const rig = await hookRig();
  await play(rig, prompt(REQUEST), ran("printenv DB_PASSWORD", PRIVATE), read("/p/.env", PRIVATE));
  expect(state(rig)).not.toContain('"result"');
  await rig.send(read("/p/a.ts", "text"));
  expect(state(rig)).toContain('"result"');
});

test("the log shows that a store's result was withheld from the screen and the filter", async () => {
  const tool = "mcp__vault__read";
  const rig = await hookRig({ env: { JEV_FILTER: "true", JEV_FILTER_TOOLS: tool } });
  await play(rig, prompt(REQUEST), fetched(`${PRIVATE}\n`.repeat(1000), tool));
  expect([rig.jev.requests, rig.decisions("screen"), rig.decisions("filter")]).toEqual([
    [],
    ["withheld"],
    ["withheld"],
  ]);
});
