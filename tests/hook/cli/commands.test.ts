import { spawnSync } from "node:child_process";
import { mkdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { beforeBash, startHook, told } from "../../support/hook-hosts.ts";
import { bundle, scratchDirectory } from "../../support/paths.ts";
import { newUser } from "./run-jev.ts";

test("every command's help has examples", async () => {
  const { jev } = newUser();
  const { stdout } = await jev([]);
  const names = [...stdout.matchAll(/^ {2}(?!jev|help)([a-z]+) /gm)].map(([, name]) => name);
  expect(names).toEqual(["explain", "doctor", "off", "on", "install", "uninstall", "claude"]);
  for (const help of await Promise.all(names.map((name) => jev([name, "--help"])))) {
    expect(help).toMatchObject({ status: 0, stdout: expect.stringContaining("Examples:\n  jev ") });
  }
});

test.skipIf(process.platform === "win32")("output that the disk cuts short is a failure", () => {
  const home = scratchDirectory();
  const script = `trap '' XFSZ; ulimit -f 1; exec "$0" "$1" explain "$2" --json >> out`;
  const run = (command) =>
    spawnSync("/bin/sh", ["-c", script, process.execPath, bundle("jev"), command], { cwd: home, env: { HOME: home } });
  writeFileSync(join(home, "out"), "x".repeat(500));
  expect(run("ls").status).toBe(1);
  expect(statSync(join(home, "out")).size).toBe(512);
});

test.each([["nonsense\u001b[2J"], ["explain"], ["explain", "ls", "--stdin"], ["off"]])(
  "%j is a usage error",
  async (...args) => {
    const { status, stdout, stderr } = await newUser().jev(args);
    expect({ status, stdout }).toEqual({ status: 2, stdout: "" });
    expect(stderr).toMatch(/^[ -~\n]{20,}$/);
  },
);

describe("explain", () => {
  test("names the rule, and takes the project from --cwd", async () => {
    const { jev } = newUser();
    const { stdout } = await jev(["explain", "--stdin", "--cwd", "/srv/team/app"], {
      input: '{"command":"rm -r /srv/team"}',
    });
    expect(JSON.parse(stdout)).toMatchObject({ verdict: "trip", rule: "rm-rf-wide" });
    expect((await jev(["explain", "git status"])).stdout).toBe(
      "skip: it only reads\nJev is not asked about this call.\n",
    );
  });

  test("follows the gate's mode", async () => {
    const under = (JEV_GATE) => newUser().jev(["explain", "git add ."], { env: { JEV_GATE } });
    expect((await under("strict")).stdout).toMatch(/^judge/);
    expect(await under("off")).toMatchObject({
      stdout: expect.stringMatching(/^skip/),
      stderr: expect.stringContaining("gate is off"),
    });
  });

  test("lets no control character reach the terminal", async () => {
    const { stdout } = await newUser().jev(["explain", "--json", "ls > '\u001b[2J\u009b\u202e'"]);
    expect(stdout).toMatch(/^[ -~]+\n$/);
    expect(JSON.parse(stdout).reason).toBe("it writes to \u001b[2J\u009b\u202e");
  });

  test("answers each line in order, a bad one too", async () => {
    const input = '\ufeff{"command":"ls"}\r\n\r\n{"command":\r\n{"command":"git reset --hard"}';
    const { status, stdout, stderr } = await newUser().jev(["explain", "--stdin"], { input });
    expect(
      stdout
        .trim()
        .split("\n")
        .map((line) => JSON.parse(line).verdict),
    ).toEqual(["skip", "judge", "trip"]);
    expect({ status, stderr }).toEqual({ status: 2, stderr: expect.stringContaining("line 3") });
  });
});

test.each([
  ["as a slash command runs them", (directory) => [["--session", "one", "--data-dir", directory], {}]],
  ["from a shell that knows only the session", () => [[], { CLAUDE_CODE_SESSION_ID: "one" }]],
])("off and on switch one session's hooks, %s", async (_, invocation) => {
  const { jev, home } = newUser();
  const directory = join(home, ".claude/plugins/data/jev-some-market");
  mkdirSync(directory, { recursive: true });
  const [args, env] = invocation(directory);
  const permission = async (session_id) => {
    const event = JSON.stringify(beforeBash("git reset --hard", { session_id }));
    return told((await startHook(event, { HOME: home, CLAUDE_PLUGIN_DATA: directory }).ended).stdout).permission;
  };
  await jev(["off", ...args], { env });
  expect([await permission("one"), await permission("two")]).toEqual([undefined, "deny"]);
  await jev(["on", ...args], { env });
  expect(await permission("one")).toBe("deny");
});
