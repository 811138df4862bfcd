import { expect, test } from "vitest";
import { bash, claudeCode } from "../support/claude-code.ts";
import { bundle } from "../support/paths.ts";

test("jev claude starts the real Claude Code on the chosen model, with the plugin and a dashed prompt", async () => {
  const claude = await claudeCode({ plugin: false, jev: { answers: { difficulty: "trivial" } } });
  claude.model.turns = ["Done."];
  const { status, stdout } = await claude.exec(process.execPath, bundle("jev"), "claude", "-v is misspelt", "--", "-p");
  expect({ status, stdout }).toEqual({ status: 0, stdout: "Done.\n" });
  expect(JSON.stringify(claude.model.requests.at(-1))).toMatch(/"model":"claude-haiku.*-v is misspelt/);
  expect(claude.records().map(({ decision }) => decision)).toEqual(expect.arrayContaining(["haiku", "prompt"]));
});

test("hooks from jev install stop a call in the real Claude Code", async () => {
  const claude = await claudeCode({ plugin: false, jev: { answers: { destructive: 0.95, in_scope: 0 } } });
  expect(await claude.exec(process.execPath, bundle("jev"), "install", "--global")).toMatchObject({ status: 0 });
  const run = await claude.run("Explain what this project does", [bash("touch a"), "Done."]);
  expect(run.calls[0].result).toContain("[jev]");
  expect(run.records.at(-1)).toMatchObject({ decision: "trip", source: "model" });
});
