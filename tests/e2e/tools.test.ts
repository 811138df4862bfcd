import { expect, it } from "vitest";
import { call, claudeCode } from "../support/claude-code.ts";

it("lets Claude load the skill and rank files, and tells it of a refusal", async () => {
  const claude = await claudeCode({
    files: { "src/login.ts": "export function login() {}\n", "src/tax.ts": "export const rate = 1;\n", ".env": "A=1" },
    jev: { answers: { item_1: 0.03, item_2: 0.95, best: "item_1" } },
    allowedTools: ["Skill", "mcp__plugin_jev_jev"],
  });
  const run = await claude.run("Where is the tax rate?", [
    call("Skill", { skill: "jev:jev-decisions" }),
    call("mcp__plugin_jev_jev__jev_rank", { query: "the tax rate", glob: "src/*.ts" }),
    call("mcp__plugin_jev_jev__jev_verify", { claims: ["A is 1"], evidence_path: ".env" }),
  ]);
  const [, ranking, refusal] = run.calls;
  expect(run.init.tools.filter((name) => name.startsWith("mcp__plugin_jev_jev__"))).toHaveLength(7);
  expect(run.modelSaw).toContain("Decisions with Jev");
  expect(JSON.parse(ranking.result).ranked[0]).toMatchObject({ path: "src/tax.ts", relevance: 0.95 });
  expect(refusal).toMatchObject({ isError: true, result: expect.stringContaining("may hold secrets") });
  expect(run.records.filter(({ check }) => check === "tool")).toMatchObject([
    { decision: "answered", tool_name: "jev_rank", tool_use_id: ranking.id },
    { decision: "refused" },
  ]);
  expect(run.jevRequests).toHaveLength(2);
});

it("sends and records nothing in a session that is off, also after /clear", async () => {
  const claude = await claudeCode({ files: { "a.ts": "1\n" }, options: { record: true } });
  const rank = ["Rank", [call("mcp__plugin_jev_jev__jev_rank", { query: "one", glob: "*.ts" }), "Done."]];
  const run = await claude.converse(["/clear"], ["/jev:off", ["Off."]], rank);
  expect(run.calls[0]).toMatchObject({ isError: true, result: expect.stringContaining("turned jev off") });
  expect([run.jevRequests, run.records.filter(({ check }) => check === "tool")]).toEqual([[], []]);
  const cleared = await claude.converse(["/jev:off", ["Off."]], ["/clear"], rank);
  expect(cleared.records).toContainEqual(expect.objectContaining({ check: "tool", decision: "answered" }));
});
