import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { beforeBash } from "../../support/hook-hosts.ts";
import { bundle, projectRoot, readJsonLines, scratchDirectory } from "../../support/paths.ts";

function launch(args, command) {
  const home = scratchDirectory();
  const input = JSON.stringify({ session_id: "s", cwd: join(home, "project"), ...beforeBash(command) });
  const { stdout } = spawnSync(process.execPath, [...args, "PreToolUse"], {
    env: { HOME: home, JEV_DATA_DIR: home },
    input,
    encoding: "utf8",
  });
  return { stdout, decisions: readJsonLines(join(home, "decisions.jsonl")).map(({ decision }) => decision) };
}

test.each(["hook.cjs", "hook.mjs"])("settings that name %s stop a call", (name) => {
  const { stdout, decisions } = launch([join(projectRoot, "plugin/dist", name)], "git reset --hard");
  expect(JSON.parse(stdout).hookSpecificOutput.permissionDecision).toBe("deny");
  expect(decisions).toEqual(["trip"]);
});

test.skipIf(!process.getBuiltinModule)("a skipped call loads none of Node's costly modules", () => {
  const probe = join(scratchDirectory(), "probe.cjs");
  const report = 'require("fs").writeSync(1, process.moduleLoadList.slice(before).join())';
  writeFileSync(probe, `const before = process.moduleLoadList.length; process.on("exit", () => ${report});`);
  const { stdout, decisions } = launch(["--require", probe, bundle("hook")], "git status");
  expect(decisions).toEqual(["skip"]);
  expect(stdout).toContain("NativeModule");
  expect(stdout).not.toMatch(/esm\/loader|crypto|stream|child_process|http/);
});
