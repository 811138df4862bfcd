import { afterEach, expect, test, vi } from "vitest";
import { replyText } from "../../hook/claude-code/reply.ts";
import { dispatch } from "../../hook/dispatch.ts";
import { DEFAULT_SETTINGS } from "../../hook/options/settings.ts";
import { newSessionState } from "../../hook/session/session.ts";
import { beforeBash, hookRig, prompt } from "../support/hook-hosts.ts";

afterEach(() => vi.useRealTimers());

/** Dispatches to these checks with no disk, clock or network. */
async function dispatchTo(runs, settings = {}) {
  const records = [];
  let state = newSessionState();
  const store = {
    read: async () => ({ state, clock: 0 }),
    append: (record) => records.push(record),
    async update(change) {
      const commit = change(state, 0);
      state = commit.state;
      records.push(...commit.records);
      return commit.result;
    },
  };
  const environment = {
    settings: { ...DEFAULT_SETTINGS, ...settings },
    machine: { projectRoot: "/p" },
    store,
    newId: () => "id",
  };
  const routes = runs.map((run) => ({ check: "screen", on: { PreToolUse: true }, load: async () => run }));
  return { reply: await dispatch(beforeBash("x"), environment, routes), records };
}

const says = (reply) => async () => reply;

test("deny wins over ask, and all texts are kept in route order", async () => {
  const slow = () =>
    new Promise((done) => setTimeout(done, 5, { permission: { decision: "ask", reason: "a" }, context: "1" }));
  const { reply } = await dispatchTo([slow, says({ permission: { decision: "deny", reason: "b" }, context: "2" })]);
  expect(JSON.parse(replyText("PreToolUse", reply))).toEqual({
    hookSpecificOutput: {
      hookEventName: "PreToolUse",
      permissionDecision: "deny",
      permissionDecisionReason: "a\nb",
      additionalContext: "1\n2",
    },
  });
});

test("a check that throws is logged, and the other is heard", async () => {
  const { reply, records } = await dispatchTo([() => null.boom, says({ context: "heard" })]);
  expect(reply.context).toBe("heard");
  expect(records).toMatchObject([{ check: "screen", decision: "error", error_kind: "crash" }]);
});

test("a late check is a timeout, and cannot log afterwards what was never sent", async () => {
  vi.useFakeTimers();
  const late = async (context) => {
    await new Promise((done) => setTimeout(done, 3600));
    await context.log({ decision: "flagged" });
  };
  const dispatched = dispatchTo([late, says({ context: "heard" })]);
  await vi.advanceTimersByTimeAsync(5000);
  const { reply, records } = await dispatched;
  expect(reply.context).toBe("heard");
  expect(records).toMatchObject([{ decision: "error", error_kind: "timeout" }]);
});

test("observe silences every kind of reply", async () => {
  const { reply } = await dispatchTo([says({ context: "a", message: "b", block: "c", output: "d" })], {
    observe: true,
  });
  expect(replyText("Stop", reply)).toBe("");
});

test("a bad key is told to the user once a session, and logged each time", async () => {
  const rig = await hookRig({ jev: { apiKey: "right" }, env: { TYPESAFE_API_KEY: "wrong" } });
  const replies = [];
  for (const session_id of ["a", "a", "b"]) replies.push(await rig.send(beforeBash("./run", { session_id })));
  const warning = { message: expect.stringContaining("[jev]") };
  expect(replies).toEqual([warning, {}, warning]);
  expect(rig.records()).toMatchObject(Array(3).fill({ decision: "error", error_kind: "auth", subject: "./run" }));
});

test("a missing key is told once, whatever restarts the session", async () => {
  const rig = await hookRig({ env: { TYPESAFE_BASE_URL: "" } });
  expect((await rig.send({ hook_event_name: "SessionStart" })).message).toContain("No API key");
  expect(await rig.send({ hook_event_name: "SessionStart" })).toEqual({});
});

test("a prompt that is delivered twice is recorded once", async () => {
  const rig = await hookRig();
  for (const prompt_id of ["p1", "p1", "p2"]) await rig.send(prompt("again", { prompt_id }));
  expect(rig.decisions()).toEqual(["prompt", "prompt"]);
});
