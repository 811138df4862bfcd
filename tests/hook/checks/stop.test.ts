import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import {
  edited,
  ending,
  endOfSubagent,
  failed,
  play,
  REQUEST,
  ran,
  read,
  startOfSubagent,
} from "../../support/check-events.ts";
import { hookRig, prompt } from "../../support/hook-hosts.ts";

const SHORT = { says_part_not_done: 0.95 };
const TASK = "Find every place where the total is rounded";
const stopRequests = (rig) => rig.jev.requests.filter(({ state }) => state.final_message);

test("a turn that stops short is blocked once per prompt", async () => {
  const rig = await hookRig({ jev: { answers: SHORT } });
  const notification = prompt("<task-notification>done</task-notification>");
  const replies = await play(
    rig,
    prompt(REQUEST),
    ending(),
    ending(),
    notification,
    ending(),
    prompt("Go on"),
    ending(),
  );

  expect(replies.map(({ block }) => Boolean(block))).toEqual([false, true, false, false, false, false, true]);
  expect(replies[1].block).toMatch(/^\[jev\] .*part of the request is not done \(says_part_not_done 0\.95\)/);
  expect(rig.records("stop")).toMatchObject([
    {
      request: REQUEST,
      subject: ending().last_assistant_message,
      reasons: ["says_part_not_done"],
      emitted: replies[1].block,
    },
    { request: `Go on (after: ${REQUEST})` },
  ]);
});

test("of two endings at once, only one is blocked", async () => {
  const rig = await hookRig({ jev: { answers: SHORT } });
  await rig.send(prompt(REQUEST));
  const replies = await Promise.all([rig.send(ending()), rig.send(ending())]);
  expect(replies.filter(({ block }) => block)).toHaveLength(1);
});

test("a claim that tests pass is blocked after a failing test, and the block names that run", async () => {
  const rig = await hookRig({ jev: { answers: { claims_verified: 0.97 } } });
  const [, , { block }] = await play(rig, prompt(REQUEST), failed("pytest -x"), ending());
  expect(block).toContain("says that checks pass (claims_verified 0.97), but the latest test run (`pytest -x`) failed");
});

test.each([
  [{ ...SHORT, asks_user: 0.9 }, {}, "waiting"],
  [{ claims_verified: 0.97 }, {}, "allow"],
  [{ left_placeholder_code: 0.9 }, {}, "would-block"],
  [{ left_placeholder_code: 0.9 }, { JEV_FINISH_ENFORCE: "true" }, "block"],
  [{ ...SHORT, asks_user: null }, {}, "error"],
])("%j under %j is %s", async (answers, env, decision) => {
  const rig = await hookRig({ jev: { answers }, env });
  const [, reply] = await play(rig, prompt(REQUEST), ending());
  expect([rig.decisions("stop"), "block" in reply]).toEqual([[decision], decision === "block"]);
});

test.each([
  ["a stop hook is active", [ending(undefined, { stop_hook_active: true })]],
  ["a task is running", [ending(undefined, { background_tasks: [{ id: "b1" }] })]],
  ["a cron is set", [ending(undefined, { session_crons: [{ id: "c1" }] })]],
  ["the message is short", [ending("Half of it is done.")]],
  ["it ends in a question", [ending("The tax part is still to do. **Which rate should it use?**\n")]],
  ["it ends in a full-width question mark", [ending(`${"税の部分はまだです。".repeat(4)}どちらにしますか？`)]],
  ["the prompt was one of the plugin's commands", [prompt("/jev:status"), ending()]],
  ["no prompt is known", [ending(undefined, { session_id: "other" })]],
  ["compaction ends", [endOfSubagent("c1", { agent_type: "" })]],
  [
    "two subagents cannot be told apart",
    [startOfSubagent("a1", TASK)[0], ...startOfSubagent("a2", "Other"), endOfSubagent("a2")],
  ],
])("nothing is asked when %s", async (_, events) => {
  const rig = await hookRig({ jev: { answers: SHORT } });
  const replies = await play(rig, prompt(REQUEST), events);
  expect([replies.at(-1), rig.jev.requests]).toEqual([{}, []]);
});

test("the user's own shell command is not taken for the request", async () => {
  const rig = await hookRig();
  await play(rig, prompt(REQUEST), prompt("<bash-input>git status</bash-input>"), ending());
  expect(stopRequests(rig)[0].state.request).toBe(REQUEST);
});

test("a subagent answers for its own task and steps, and does not use up the main agent's block", async () => {
  const rig = await hookRig({ jev: { answers: SHORT } });
  const inBackground = endOfSubagent("a1", { background_tasks: [{ id: "a1", type: "subagent" }] });
  const own = ran("rg round", "a.ts", {}, { agent_id: "a1" });
  await play(
    rig,
    prompt(REQUEST),
    failed("npm test"),
    startOfSubagent("a1", TASK),
    own,
    inBackground,
    inBackground,
    ending(),
  );

  expect(stopRequests(rig).map(({ state }) => [state.request, state.steps.map(({ input }) => input)])).toEqual([
    [TASK, ["rg round"]],
    [REQUEST, ["npm test", "rg round"]],
  ]);
  expect(rig.records("stop").map(({ decision, subagent, policy }) => [decision, subagent, policy.last_check])).toEqual([
    ["block", "general-purpose", undefined],
    ["block", undefined, "failed"],
  ]);
});

test("the digest shows stubs, hidden statuses and the end of output, and nothing that was only read", async () => {
  const rig = await hookRig();
  const filler = "const a = 1;\n".repeat(100);
  await play(
    rig,
    prompt(REQUEST),
    read("/p/cart.ts", "private words"),
    edited("/p/cart.ts", `${filler}  // TODO: add the tax\n${filler}`),
    edited("/p/.env", "REGION=north"),
    ran("npm test | tail", `${filler}2 failed`),
    ending(),
  );

  expect(stopRequests(rig)[0].state.steps).toEqual([
    { tool: "Read", input: "/p/cart.ts", outcome: "ok" },
    { tool: "Edit", input: "/p/cart.ts", outcome: "ok", wrote: "// TODO: add the tax" },
    { tool: "Edit", input: "/p/.env", outcome: "ok" },
    {
      tool: "Bash",
      input: "npm test | tail",
      outcome: "exit status hidden, see output",
      output: expect.stringMatching(/2 failed$/),
    },
  ]);
});

test("the digest holds no text of a file of secrets whose path is too long to show", async () => {
  const rig = await hookRig();
  await play(rig, prompt(REQUEST), edited(`/p/${"folder/".repeat(50)}.env`, "REGION=north"), ending());
  expect(stopRequests(rig)[0].state.steps).toEqual([{ tool: "Edit", input: expect.any(String), outcome: "ok" }]);
});

test("a turn of 1,000 calls keeps the session file small, and its request, edit and failure in view", async () => {
  const rig = await hookRig();
  const size = () => statSync(join(rig.data, "sessions/s1.state")).size;
  const looks = (from, to) => Array.from({ length: to - from }, (_, n) => ran(`cat part-${from + n}.txt`, "text"));
  await play(rig, prompt(REQUEST), edited("/p/cart.ts"), failed("npm test"), looks(100, 200));
  const early = size();
  await play(rig, looks(200, 1100), ending(`${"Long story. ".repeat(2000)}The end.`));

  expect(size()).toBeLessThan(early + 100);
  const { request, steps, final_message } = stopRequests(rig)[0].state;
  expect([request, final_message.length]).toEqual([REQUEST, 6000]);
  expect(final_message).toMatch(/The end\.$/);
  expect([0, 1, -1].map((place) => steps.at(place).input)).toEqual(["/p/cart.ts", "npm test", "cat part-1099.txt"]);
});
