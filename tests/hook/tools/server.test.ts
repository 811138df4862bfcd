import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it, vi } from "vitest";
import { leakedSecrets, MADE_UP_SECRETS } from "../../support/made-up-secrets.ts";
import { toolServer } from "../../support/mcp-client.ts";
import { projectRoot } from "../../support/paths.ts";
import { writeFiles } from "../../support/project-files.ts";
import { standInJev } from "../../support/stand-in-jev.ts";
import { estimateTokens } from "../../support/stand-in-refusals.ts";

const numbered = (count, text = (i) => `text ${i}`) =>
  Array.from({ length: count }, (_, i) => ({ id: `id${i}`, text: text(i) }));
const question = { q: { type: "noul", instructions: "Is it?" } };

it("lists seven typed tools, and answers and logs each", async () => {
  const answers = { q: 0.9, best: "item_2", fits: 0.8, next: "continue", destructive: 0.95, in_scope: 0 };
  const { client, call, jev, records } = await toolServer({ jev: { answers }, files: { "a.txt": "alpha\n" } });
  const { tools } = await client.listTools();
  expect(JSON.stringify(tools)).not.toContain("$ref");
  for (const { description, inputSchema, outputSchema } of tools) {
    expect([description.length < 1200, inputSchema.type, outputSchema.type]).toEqual([true, "object", "object"]);
  }
  const cases = {
    jev_rank: [{ query: "q", candidates: numbered(2), top_k: 1 }, { ranked: [{ id: "id1", rank: 1, choice: 1 }] }],
    jev_pick: [
      { question: "q", candidates: numbered(3) },
      { pick: "id1", fits: 0.8, gate: "auto" },
    ],
    jev_verify: [{ claims: ["c"], evidence_path: "a.txt" }, { all_supported: true }],
    jev_gate_action: [{ action: "drop the table", user_request: "fix a typo" }, { decision: "block" }],
    jev_next_step: [{ goal: "g", last_step: "s", result: "" }, { next: "continue" }],
    jev_evaluate: [
      { state: "s", questions: question },
      { answers: { q: { verdict: "yes" } }, model: "jev-1.14.0" },
    ],
    jev_list_models: [{}, { models: [{ name: "jev-latest" }, { name: "jev-preview" }], configured: "jev-latest" }],
  };
  expect(tools.map(({ name }) => name)).toEqual(Object.keys(cases));
  for (const [name, [input, expected]] of Object.entries(cases)) {
    const before = jev.requests.length;
    expect(await call(name, input)).toMatchObject(expected);
    const tokens = jev.requests.slice(before).reduce((sum, request) => sum + estimateTokens(request), 0);
    expect(records().at(-1)).toMatchObject({
      check: "tool",
      decision: "answered",
      tool_name: name,
      project: "project",
    });
    expect(records().at(-1).input_tokens ?? 0).toBe(tokens);
  }
  expect(records()).toHaveLength(7);
});

it("logs a call in a worktree under its repository, as the hooks do", async () => {
  const { call, records } = await toolServer({ env: { CLAUDE_PROJECT_DIR: "/code/shop/.claude/worktrees/fix-tax" } });
  await call("jev_list_models", {});
  expect(records()).toMatchObject([{ project: "shop" }]);
});

it("refuses clearly, before anything is sent", async () => {
  const files = { "a.txt": "alpha", ".env": "A=1", "big.txt": "x".repeat(600_000), "a.bin": "\0" };
  const { call, jev, home, project, records } = await toolServer({ files });
  writeFiles(home, { "outside/b.txt": "beta" });
  symlinkSync(join(home, "outside"), join(project, "out"));
  symlinkSync(join(home, "outside/b.txt"), join(project, "b.txt"));
  symlinkSync(".env", join(project, "notes.txt"));
  const rank = (source) => ["jev_rank", { query: "q", ...source }];
  const verify = (evidence_path, more) => ["jev_verify", { claims: ["c"], evidence_path, ...more }];
  const nested = Array.from({ length: 70 }).reduce((inner) => [inner], "x");
  const refusals = [
    [rank({}), /exactly one of candidates, paths, glob.*none/],
    [rank({ glob: "*", paths: ["a.txt"] }), /has paths and glob/],
    [rank({ glob: "*", topk: 3 }), /Bad arguments.*topk/],
    [rank({ candidates: [{ id: "a", text: 3 }] }), /candidates\[0\]\.text/],
    [rank({ candidates: numbered(501) }), /candidates.*500/],
    [rank({ candidates: [...numbered(2), ...numbered(1)] }), /"id0" is used twice/],
    [rank({ paths: ["a.txt", "../outside/b.txt"] }), /"..\/outside\/b.txt" is outside the project/],
    [rank({ paths: ["a.txt", "b.txt"] }), /link that leaves/],
    [rank({ paths: ["a.txt", ".env"] }), /".env" may hold secrets/],
    [rank({ paths: ["missing.txt", "a.bin"] }), /No UTF-8 text file.*1 binary, 1 not_found/],
    [rank({ glob: "../outside/*" }), /outside the project/],
    [rank({ glob: "out/*" }), /outside the project/],
    [rank({ glob: "*a*a*a*a*b" }), /too many stars/],
    [verify(join(home, "outside/b.txt")), /outside the project/],
    [verify("../outside/missing.txt"), /outside the project/],
    [verify("out/b.txt"), /link that leaves/],
    [verify("notes.txt"), /may hold secrets/],
    [verify("big.txt"), /larger than 512 KB/],
    [verify("."), /not a readable file/],
    [verify("a.txt", { start_line: 5 }), /no text from line 5/],
    [["jev_pick", { question: "q", candidates: [...numbered(1), { id: "none", text: "t" }] }], /"none" stands for/],
    [["jev_pick", { question: "q", candidates: numbered(240, () => "word ".repeat(200)) }], /too large.*32,000/],
    [["jev_evaluate", { state: "x".repeat(120_000), questions: question }], /too large.*32,000/],
    [["jev_evaluate", { state: "語".repeat(40_000), questions: question }], /too large/],
    [["jev_evaluate", { state: nested, questions: question }], /nested too deeply/],
    [
      ["jev_evaluate", { state: "s", questions: { q: { type: "score", instructions: "?", criteria: ["one"] } } }],
      /questions\.q\.criteria/,
    ],
    [["jev_gate_action", { action: "a", user_request: "r", thresholds: { auto: 85 } }], /thresholds\.auto/],
    [["jev_next_step", { goal: " ", last_step: "s", result: "r" }], /goal: must not be blank/],
  ];
  for (const [[name, input], message] of refusals) expect((await call(name, input)).error).toMatch(message);
  expect(jev.connections).toBe(0);
  expect(records().map(({ decision, error }) => [decision, error])).toEqual(refusals.map(() => ["refused", undefined]));
});

it("lets no secret reach Jev or the log", async () => {
  const key = ["own", "key", "0123456789"].join("-");
  const texts = [...MADE_UP_SECRETS.map(({ text }) => text), `plain ${key}`];
  const all = texts.join("\n");
  const { call, jev, home } = await toolServer({ files: { "a.sh": all }, env: { JEV_API_KEY: key } });
  const candidates = numbered(texts.length, (i) => texts[i]);
  const questions = {
    secrets: { type: "choice", instructions: all, criteria: { password: "A password.", other: all } },
    level: { type: "score", instructions: { all }, criteria: [all, [all]] },
  };
  const outputs = [
    await call("jev_evaluate", { state: { all }, questions }),
    await call("jev_rank", { query: all, instructions: all, candidates }),
    await call("jev_rank", { query: "q", glob: "*.sh" }),
    await call("jev_pick", { question: all, candidates }),
    await call("jev_verify", { claims: texts, evidence_path: "a.sh" }),
    await call("jev_gate_action", { action: all, user_request: { all }, context: all }),
    await call("jev_next_step", { goal: all, last_step: all, result: all }),
  ];
  expect(outputs.flatMap(({ error }) => error ?? [])).toEqual([]);
  expect(jev.requests[0].questions.secrets.criteria.password).toBe("A password.");
  for (const path of [texts[1], key]) await call("jev_verify", { claims: ["c"], evidence_path: path });
  const named = await call("jev_evaluate", { state: "s", questions: { [texts[1]]: question.q } });
  expect(named.error).toContain("holds a secret");
  const written = JSON.stringify(jev.requests) + readFileSync(join(home, "decisions.jsonl"), "utf8");
  expect([leakedSecrets(written), written.includes(key)]).toEqual([[], false]);
});

it("retries a 429 as told, and logs the call once", async () => {
  const { call, jev, records } = await toolServer();
  jev.failNext({ status: 429, headers: { "retry-after": "1" } });
  expect(await call("jev_evaluate", { state: "s", questions: question })).toHaveProperty("answers.q");
  expect(jev.calls[1].at - jev.calls[0].at).toBeGreaterThan(995);
  expect(records()).toMatchObject([{ decision: "answered" }]);
});

it("stops at a failure, and logs what was spent until then", async () => {
  const { call, jev, records } = await toolServer();
  jev.failNext(undefined, undefined, ...Array(30).fill({ status: 402 }));
  expect((await call("jev_rank", { query: "q", candidates: numbered(500) })).error).toContain("no credit");
  expect(jev.requests.length).toBeLessThanOrEqual(6);
  const input_tokens = estimateTokens(jev.requests[0]) + estimateTokens(jev.requests[1]);
  expect(records()).toMatchObject([{ decision: "error", error_kind: "billing", input_tokens, requests: 2 }]);
});

it("stops asking when the client cancels", async () => {
  const { client, jev, records } = await toolServer({ jev: { failure: "hang" } });
  const cancel = new AbortController();
  const ranking = client.callTool(
    { name: "jev_rank", arguments: { query: "q", candidates: numbered(500) } },
    { signal: cancel.signal },
  );
  await vi.waitFor(() => expect(jev.requests).toHaveLength(4), 20_000);
  cancel.abort();
  await expect(ranking).rejects.toThrow();
  await vi.waitFor(() => expect(records()).toMatchObject([{ decision: "error" }]), 20_000);
  expect(jev.requests).toHaveLength(4);
});

it("answers a judged hook while a ranking holds all of its own connections", async () => {
  const hold = new AbortController();
  const released = once(hold.signal, "abort");
  const answers = ({ state }) => (state.query ? released : { destructive: 0.95, blast_radius: 3 });
  const { client, call, jev, project, records } = await toolServer({ jev: { answers } });
  const ranking = call("jev_rank", { query: "q", candidates: numbered(500) });
  await vi.waitFor(() => expect(jev.requests).toHaveLength(4), 20_000);
  const tool_input = JSON.stringify({ command: "./purge-records" });
  await client.callTool({
    name: "hook",
    arguments: { hook_event_name: "PreToolUse", session_id: "s", cwd: project, tool_name: "Bash", tool_input },
  });
  hold.abort();
  expect(await ranking).toMatchObject({ total_candidates: 500 });
  expect(records().map(({ decision }) => decision)).toEqual(["note", "answered"]);
});

it("says how to set a key, and sends nothing when switched off", async () => {
  const notLoopback = `http://0.0.0.0:${(await standInJev()).port}`;
  const keyless = await toolServer({ env: { JEV_BASE_URL: notLoopback } });
  expect((await keyless.call("jev_list_models", {})).error).toMatch(/api_key.*TYPESAFE_API_KEY/);
  const off = await toolServer({ env: { JEV_HOOKS_DISABLE: "1" } });
  expect((await off.call("jev_evaluate", { state: "s", questions: question })).error).toContain("JEV_HOOKS_DISABLE");
  expect(off.jev.connections).toBe(0);
});

it("takes the skill's example, under the user's options", async () => {
  const { call } = await toolServer({ env: { JEV_MODEL: "jev-1.13.0", JEV_AUTO_THRESHOLD: "0.99" } });
  const page = readFileSync(join(projectRoot, "plugin/skills/jev-decisions/writing-questions.md"), "utf8");
  expect(await call("jev_evaluate", JSON.parse(/```json\n([^`]|`(?!``))*/.exec(page)[0].slice(7)))).toMatchObject({
    model: "jev-1.13.0",
    answers: { regression: { certainty: 0.98, gate: "review" }, area: { choice: "other" }, impact: { score: 0 } },
  });
});
