import { expect, it } from "vitest";
import { bash, call, claudeCode, subagent } from "../support/claude-code.ts";
import { hasNetworkNamespace } from "../support/loopback-only.ts";

it("plays calls, parallel calls, subagents and several prompts", async () => {
  const claude = await claudeCode({ plugin: false, files: { "src/a.txt": "alpha\n" } });
  const run = await claude.converse(
    ["First", [[bash("echo one"), call("Read", { file_path: "src/a.txt" })], bash("exit 3"), "First done."]],
    ["/clear"],
    [
      "Second",
      [subagent("Say two", [bash("echo two"), "It said two."]), (sent) => `Heard: ${/It said \w+/.exec(sent)}`],
    ],
  );
  expect(run.calls).toMatchObject([
    { result: "one", isError: false },
    { result: expect.stringContaining("alpha") },
    { result: expect.stringContaining("Exit code 3"), isError: true },
    { name: "Agent" },
    { result: "two" },
  ]);
  expect(run).toMatchObject({ status: 0, finalText: "Heard: It said two" });
});

it("passes on none of this process's environment", async () => {
  const claude = await claudeCode({ plugin: false });
  const { stdout } = await claude.exec("env");
  const names = stdout.match(/^\w+/gm).filter((name) => !(name in claude.env));
  expect(names.filter((name) => !["PWD", "SHLVL", "_"].includes(name))).toEqual([]);
});

it.runIf(hasNetworkNamespace)("has loopback as its only working network interface", async () => {
  const claude = await claudeCode({ plugin: false });
  const { stdout } = await claude.exec("node", "-p", "Object.keys(os.networkInterfaces()).join()");
  expect(stdout).toBe("lo\n");
});
