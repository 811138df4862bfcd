import { chmodSync, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { registrations } from "../../../hook/claude-code/registrations.ts";
import { writeFiles } from "../../support/project-files.ts";
import { newUser } from "./run-jev.ts";

const SETTINGS = ".claude/settings.json";
const read = (folder) => readFileSync(join(folder, SETTINGS), "utf8");

const others = {
  hooks: {
    PreToolUse: [{ matcher: "Bash", hooks: [{ type: "command", command: "node", args: ["/x/plugin/dist/hook.mjs"] }] }],
  },
  model: "opus",
};

test("install adds each event once, and uninstall gives the file back as it was", async () => {
  const { jev, project } = newUser({ TYPESAFE_API_KEY: "made-up-key-value" });
  const original = `${JSON.stringify(others, null, "\t")}\n`.replaceAll("\n", "\r\n");
  writeFiles(project, { [SETTINGS]: original });

  expect((await jev(["install"])).status).toBe(0);
  const installed = read(project);
  const { hooks } = JSON.parse(installed);
  expect(hooks.PreToolUse[0]).toEqual(others.hooks.PreToolUse[0]);
  for (const { event, matcher } of registrations({ reads: false })) expect(hooks[event].at(-1).matcher).toBe(matcher);
  expect(installed).not.toContain("made-up-key-value");

  expect((await jev(["install"])).stdout).toContain("already");
  expect(read(project)).toBe(installed);
  const backups = readdirSync(join(project, ".claude")).filter((name) => name !== "settings.json");
  expect(backups.map((name) => readFileSync(join(project, ".claude", name), "utf8"))).toEqual([original]);

  await jev(["uninstall"]);
  expect(read(project)).toBe(original);
});

test("--global writes through a link, keeps the mode, and reads past a byte-order mark", async () => {
  const { jev, home } = newUser();
  writeFiles(home, { "dotfiles/settings.json": '\ufeff{"model": "opus"}' });
  chmodSync(join(home, "dotfiles/settings.json"), 0o640);
  mkdirSync(join(home, ".claude"));
  symlinkSync(join(home, "dotfiles/settings.json"), join(home, SETTINGS));

  await jev(["install", "--global"]);
  expect(JSON.parse(read(home))).toMatchObject({ model: "opus", hooks: { PreToolUse: [{}] } });
  expect(lstatSync(join(home, SETTINGS)).isSymbolicLink()).toBe(true);
  expect(statSync(join(home, SETTINGS)).mode & 0o777).toBe(0o640);
  expect(await jev(["install"])).toMatchObject({ status: 1, stderr: expect.stringContaining("uninstall --global") });
});

test.each([
  ['{\n"env": {"A": "private"},\n}', "is not valid JSON near line 3"],
  ["[]", "must hold a JSON object"],
  ['{"hooks": {"Stop": {}}}', "a list for each event"],
])("a malformed file is refused and left alone: %j", async (content, message) => {
  const { jev, project } = newUser();
  writeFiles(project, { [SETTINGS]: content });
  for (const command of ["install", "uninstall"]) {
    expect(await jev([command])).toMatchObject({ status: 1, stderr: expect.stringContaining(message) });
  }
  expect(read(project)).toBe(content);
});

test("it never installs beside the plugin, and uninstall creates nothing", async () => {
  const { jev, home, project } = newUser();
  writeFiles(home, { [SETTINGS]: '{"enabledPlugins": {"jev@jev-report": true}}' });
  expect(await jev(["install"])).toMatchObject({ status: 1, stderr: expect.stringContaining("twice") });
  expect((await jev(["uninstall"])).status).toBe(0);
  expect(existsSync(join(project, ".claude"))).toBe(false);
});

test("command hooks follow reads only while the filter is on", async () => {
  const { jev, project } = newUser();
  const followsReads = () => new RegExp(JSON.parse(read(project)).hooks.PostToolUse[0].matcher).test("Read");
  await jev(["install"]);
  expect(followsReads()).toBe(false);

  writeFiles(project, { ".claude/settings.local.json": JSON.stringify({ env: { JEV_FILTER: "true" } }) });
  await jev(["install"]);
  expect(followsReads()).toBe(true);
});

test("it knows the plugin by its files, and takes no other plugin named jev for it", async () => {
  const { jev, home } = newUser();
  writeFiles(home, {
    [SETTINGS]: '{"enabledPlugins": {"jev@other": true}}',
    ".claude/plugins/installed_plugins.json": JSON.stringify({ plugins: { "jev@other": [{ installPath: home }] } }),
  });
  expect((await jev(["install"])).status).toBe(0);
  writeFiles(home, { "dist/report.mjs": "" });
  expect((await jev(["install"])).stderr).toContain("jev@other is enabled");
});
