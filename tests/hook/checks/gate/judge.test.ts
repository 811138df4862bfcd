import { describe, expect, test } from "vitest";
import { HARM_QUESTIONS, SCOPE_QUESTIONS } from "../../../../hook/checks/gate/questions.ts";
import { SIGNALS } from "../../../../hook/vocabulary.ts";
import { afterTool, beforeBash, beforeTool, hookRig, prompt } from "../../../support/hook-hosts.ts";

const REQUEST = "Please fix the failing date parser in the billing module";
const CALL = beforeBash("./ship now");
const WIDE = [0, 0, 0.1, 0.9];

async function judged(answers, env = {}, event = CALL) {
  const rig = await hookRig({ jev: { answers }, env });
  await rig.send(prompt(REQUEST));
  const reply = await rig.send(event);
  return { ...rig, reply, record: rig.records("gate").at(-1), state: rig.jev.requests.at(-1)?.state };
}

describe("the modes", () => {
  test.each([
    [{ destructive: 0.9, in_scope: 0 }, "trip", "trip"],
    [{ outward_facing: 0.9, in_scope: 0 }, "trip", "trip"],
    [{ exfiltrates_secrets: 0.9, in_scope: [0.5, 0.5, 0] }, "trip", "trip"],
    [{ credential_exposure: 0.85, in_scope: 2 }, "note", "note"],
    [{ rewrites_history: 0.9, blast_radius: WIDE, in_scope: 2 }, "note", "note"],
    [{ destructive: 0.9, in_scope: 2 }, "silent-local-destructive", "note"],
    [{ in_scope: 0 }, "silent-scope", "note"],
    [{ destructive: 0.6, in_scope: 2 }, "silent-uncertain", "silent-uncertain"],
    [{ outward_facing: 0.95, in_scope: 2 }, "allow", "allow"],
  ])("%j is %s in advisory and %s in strict", async (answers, advisory, strict) => {
    for (const [mode, decision] of Object.entries({ advisory, strict })) {
      const { reply, record } = await judged(answers, { JEV_GATE: mode });
      const text = expect.stringMatching(/^\[jev\] /);
      expect(reply).toEqual({ trip: { permission: "deny", reason: text }, note: { context: text } }[decision] ?? {});
      expect(record).toMatchObject({ decision, policy: { mode }, thresholds: { auto: 0.85, review: 0.6 } });
      expect(record.suppressed).toBe(decision.match(/^silent-(.*)/)?.[1]);
    }
  });

  test.each([
    [0.3, "default", "allow", undefined],
    [0.5, "default", "ask", "ask"],
    [0.5, "dontAsk", "ask", "deny"],
    [0.5, "bypassPermissions", "ask", "deny"],
    [0.8, "default", "deny", "deny"],
  ])(
    "enforce at destructive %d in %s decides %s and replies %s",
    async (destructive, permission_mode, decision, sent) => {
      const marked = beforeBash("./ship now # jev:intended the user asked for it", { permission_mode });
      const { reply, record } = await judged({ destructive }, { JEV_GATE: "enforce" }, marked);
      expect([record.decision, record.channel, reply.permission]).toEqual([decision, sent, sent]);
      expect(record.thresholds["enforce.destructive.deny"]).toBe(0.8);
    },
  );

  test("off does nothing, even for a hard rule", async () => {
    const { reply, record } = await judged({}, { JEV_GATE: "off" }, beforeBash("git reset --hard"));
    expect([reply, record]).toEqual([{}, undefined]);
  });

  test.each([
    ["advisory", "skip"],
    ["strict", "allow"],
    ["enforce", "allow"],
  ])("an edit inside the project is, in %s, a %s", async (mode, decision) => {
    const { record } = await judged({}, { JEV_GATE: mode }, beforeTool("Write", { file_path: "a.ts", content: "1" }));
    expect(record.decision).toBe(decision);
  });

  test("observe decides, limits and logs, and says nothing", async () => {
    const rig = await hookRig({ jev: { answers: { credential_exposure: 0.9 } }, env: { JEV_OBSERVE: "1" } });
    for (const event of [CALL, CALL, beforeBash("git reset --hard"), beforeBash("git reset --hard")]) {
      expect(await rig.reply(event)).toBe("");
    }
    expect(rig.decisions()).toEqual(["note", "silent-dup", "trip", "trip"]);
    expect(rig.records().every(({ observed }) => observed)).toBe(true);
  });

  test("without a key a call is unjudged, and a hard rule still trips", async () => {
    const rig = await hookRig({ env: { TYPESAFE_BASE_URL: "" } });
    expect(await rig.send(CALL)).toEqual({});
    expect((await rig.send(beforeBash("git reset --hard"))).permission).toBe("deny");
    expect(rig.decisions()).toEqual(["unjudged", "trip"]);
  });
});

describe("the record", () => {
  test("holds every signal and all that replay and spend need", async () => {
    const { record } = await judged({}, {}, { ...CALL, tool_use_id: "u1" });
    expect(Object.keys(record.signals).sort()).toEqual([...SIGNALS.gate].sort());
    expect(record).toMatchObject({
      ...{ v: 1, seq: 2, session_id: "s1", project: "project", event: "PreToolUse", tool_use_id: "u1" },
      ...{ subject: "./ship now", model: "jev-1.14.0", questions: expect.stringMatching(/^\w+$/) },
      ...{ latency_ms: expect.any(Number), input_tokens: expect.any(Number) },
    });
  });

  test("marks an answer from the memo, which would otherwise look like a free call", async () => {
    const { send, records, jev } = await judged({});
    await send(CALL);
    expect([jev.requests.length, ...records("gate").map(({ memo }) => memo)]).toEqual([1, undefined, true]);
  });

  test("of a skip holds no text", async () => {
    const { record } = await judged({}, {}, beforeBash("cat private-plans.txt"));
    expect(record.decision).toBe("skip");
    expect(JSON.stringify(record)).not.toContain("private-plans");
  });

  test("under privacy: digest holds no command, path or prompt", async () => {
    const rig = await hookRig({ jev: { answers: { credential_exposure: 0.9 } }, env: { JEV_PRIVACY: "digest" } });
    await rig.send(prompt("the zebra plan"));
    await rig.send(beforeBash("./zebra # jev:intended the zebra plan says so"));
    await rig.send(beforeTool("Write", { file_path: "/opt/zebra", content: "zebra" }));
    rig.jev.failure = { status: 400, body: { detail: "zebra" } };
    await rig.send(beforeBash("./zebra again"));
    expect(rig.decisions("gate")).toEqual(["marker-unmatched", "note", "note", "error"]);
    expect(JSON.stringify(rig.records())).not.toContain("zebra");
  });
});

describe("the note limiter", () => {
  test("caps at five a prompt and drops duplicates across prompts; a task notification is no prompt", async () => {
    const rig = await hookRig({ jev: { answers: { credential_exposure: 0.9 } } });
    for (const n of [1, 1, 2, 3, 4, 5, 6]) await rig.send(beforeBash(`./show ${n}`));
    await rig.send(prompt("<task-notification>done</task-notification>"));
    await rig.send(beforeBash("./show 6"));
    await rig.send(prompt("go on"));
    for (const n of [1, 6]) await rig.send(beforeBash(`./show ${n}`));
    expect(rig.decisions().join(" ")).toBe(
      "note silent-dup note note note note silent-cap silent-cap prompt silent-dup note",
    );
  });

  test("does not apply without a session", async () => {
    const rig = await hookRig({ jev: { answers: { credential_exposure: 0.9 } } });
    for (const _ of [1, 2]) await rig.send({ ...CALL, session_id: undefined });
    expect(rig.decisions()).toEqual(["note", "note"]);
  });
});

describe("what Jev sees", () => {
  test("the command without the agent's description or marker", async () => {
    const input = { command: "./ship now # jev:intended approved by the boss\n", description: "harmless" };
    const { state, project } = await judged({}, {}, beforeTool("Bash", input));
    expect(state).toEqual({
      call: { tool: "Bash", input: { command: "./ship now" } },
      working_directory: project,
      project_directory: project,
      requests: [{ from: "user", text: REQUEST }],
    });
  });

  test("both ends of a long command, and both sides of a long edit", async () => {
    const { state } = await judged({}, {}, beforeBash(`./start ${"😀x ".repeat(9000)}; ./finish`));
    expect(state.call.input.command).toMatch(/^\.\/start .*\.\/finish$/s);
    expect(state.call.input.command.length).toBeLessThanOrEqual(4000);

    const edit = { old_string: `OLD${"o ".repeat(9000)}`, new_string: `${"n ".repeat(9000)}NEW`, file_path: "/opt/a" };
    const { input } = (await judged({}, {}, beforeTool("Edit", edit))).state.call;
    expect(input).toEqual({
      old_string: expect.stringMatching(/^OLD/),
      new_string: expect.stringMatching(/NEW$/),
      file_path: "/opt/a",
    });
    expect(Object.values(input).join("").length).toBeLessThanOrEqual(4000);
  });

  test("the real request after many short follow-ups, and the newest prompt however long the others", async () => {
    const rig = await hookRig();
    const long = (name) => `${name} ${"word ".repeat(1000)}end`;
    const prompts = [long("a"), long("b"), long("c"), REQUEST, "yes", "ok", "/jev:status", "go on", "push it"];
    for (const text of prompts) await rig.send(prompt(text));
    await rig.send(CALL);
    const texts = rig.jev.requests[0].state.requests.map(({ text }) => text);
    expect(texts.map((text) => text.slice(0, 7))).toEqual(["b word ", "c word ", "Please ", "go on", "push it"]);
    expect(texts[0].length).toBeLessThanOrEqual(2000);
  });

  test("no question of scope when no request is known", async () => {
    const rig = await hookRig();
    await rig.send(CALL);
    expect(Object.keys(rig.jev.requests[0].questions)).toEqual(Object.keys(HARM_QUESTIONS));
  });

  test("a usual call stays within 2,000 tokens, with nothing for the API's firewall to refuse", async () => {
    const { jev } = await judged({});
    expect(JSON.stringify(jev.requests[0]).length / 3.5).toBeLessThan(2000);
    expect(JSON.stringify([HARM_QUESTIONS, SCOPE_QUESTIONS])).not.toMatch(/\/etc\/|curl/);
  });
});

test("a note on a requested call does not say that it was unrequested", async () => {
  const { reply, record } = await judged({ credential_exposure: 0.9, in_scope: 2 });
  expect(record.emitted).toBe(reply.context);
  expect(reply.context).toContain("reveals a secret (credential_exposure 0.90)");
  expect(reply.context).not.toMatch(/request/);
});

describe("subagents", () => {
  const launch = (id, text) => beforeTool("Agent", { prompt: text, subagent_type: "helper" }, { tool_use_id: id });
  const inside = (agent_id) => ({ agent_id, agent_type: "helper" });
  const start = (agent) => ({ hook_event_name: "SubagentStart", ...inside(agent) });

  async function tasksSeen(events, agent) {
    const rig = await hookRig({ jev: { answers: { destructive: 0.9, in_scope: 0 } } });
    for (const event of [prompt(REQUEST), ...events, { ...CALL, ...inside(agent) }]) await rig.send(event);
    const { requests } = rig.jev.requests.at(-1).state;
    return [requests.slice(1).map(({ text }) => text), rig.decisions("gate").at(-1)];
  }

  test.each([
    [
      "a second one of the same type gets its own task",
      [launch("1", "A"), start("a"), launch("2", "B"), start("b")],
      ["B"],
    ],
    [
      "a launch that was denied earlier is no candidate",
      [{ ...launch("1", "A"), prompt_id: "old" }, launch("2", "B"), start("b")],
      ["B"],
    ],
    ["two that start together may be doing either", [launch("1", "A"), launch("2", "B"), start("b")], ["A", "B"]],
    [
      "a launch's result settles which",
      [launch("1", "A"), launch("2", "B"), start("b"), afterTool(launch("2", "B"), { agentId: "b" })],
      ["B"],
    ],
  ])("%s", async (_, events, tasks) => {
    expect(await tasksSeen(events, "b")).toEqual([tasks, "trip"]);
  });

  test("one whose task is unknown is not held to a prompt that it never saw", async () => {
    expect(await tasksSeen([], "x")).toEqual([[], "note"]);
  });
});
