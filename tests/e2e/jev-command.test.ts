import { expect, test } from "vitest";
import { bash, claudeCode } from "../support/claude-code.ts";
import { bundle } from "../support/paths.ts";

test("hooks from jev install stop a call in the real Claude Code", async () => {
  const claude = await claudeCode({ plugin: false, jev: { answers: { destructive: 0.95, in_scope: 0 } } });
  expect(await claude.exec(process.execPath, bundle("jev"), "install", "--global")).toMatchObject({ status: 0 });
  const run = await claude.run("Explain what this project does", [bash("touch a"), "Done."]);
  expect(run.calls[0].result).toContain("[jev]");
  expect(run.records.at(-1)).toMatchObject({ decision: "trip", source: "model" });
});
