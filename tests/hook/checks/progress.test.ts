import { expect, test } from "vitest";
import { edited, failed, fetched, play, ran, read } from "../../support/check-events.ts";
import { afterFailure, afterTool, beforeTool, hookRig, prompt } from "../../support/hook-hosts.ts";

const look = read("/project/a.ts", "const a = 1;");
const thrice = (make) => [1, 2, 3].map(make);
const described = (n) => ({ ...ran("ls", "a"), tool_input: { command: "ls", description: `Look, take ${n}` } });

test.each([
  ["two reads", [look, look], 0],
  ["four reads", [look, look, look, look], 2],
  [
    "three failing tests with looks in between",
    thrice(() => [failed("npm test"), ran("git diff", `${Math.random()}`)]).flat(),
    1,
  ],
  ["one script run three times", thrice(() => ran("./poll.sh", "pending")), 1],
  ["a changing description", thrice(described), 1],
  [
    "Claude Code's own timings",
    thrice((n) => afterTool(beforeTool("Glob", { pattern: "*" }), { filenames: ["a"], durationMs: n })),
    1,
  ],
  ["a failed edit in between", [look, look, afterFailure(edited("/project/a.ts"), "Not found"), look], 1],
  ["changing output", thrice((n) => ran("npm test", `${n} passed`)), 0],
  ["an edit in between", [look, look, edited("/project/b.ts"), look], 0],
  ["a shell write in between", [look, look, ran("sed -i s/a/b/ b.ts"), look], 0],
  ["an MCP write in between", [look, look, fetched("OK", "mcp__wiki__save_page"), look], 0],
  ["a prompt in between", [look, look, prompt("Look again"), look], 0],
  ["three subagents", thrice((n) => ({ ...look, agent_id: `a${n}` })), 0],
  ["interrupted runs", thrice(() => ({ ...failed("npm test"), is_interrupt: true })), 0],
  ["screenshots", thrice((n) => fetched([{ type: "image", data: `${n}` }], "mcp__web__get_screen")), 0],
])("%s", async (_, events, count) => {
  const rig = await hookRig({ env: { TYPESAFE_BASE_URL: "" } });
  const replies = await play(rig, events);

  expect(rig.decisions("progress")).toEqual(Array(count).fill("no-progress"));
  expect(replies).toEqual(events.map(() => ({})));
});
