import { cpSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inspectSetup } from "../../../hook/cli/doctor/inspect-setup.ts";
import { projectRoot, scratchDirectory } from "../../support/paths.ts";
import { writeFiles } from "../../support/project-files.ts";
import { standInJev } from "../../support/stand-in-jev.ts";
import { newUser } from "./run-jev.ts";

test("a sound copy passes, with one request to the real server and none of its files touched", async () => {
  const real = await standInJev();
  const { jev, home } = newUser({ JEV_BASE_URL: real.url, JEV_API_KEY: "made-up-key-value", JEV_GATE: "off" });
  const { status, stdout } = await jev(["doctor"]);
  expect(stdout).not.toMatch(/FAIL|made-up-key-value/);
  expect(stdout).toContain("gate off (JEV_GATE)");
  expect({ status, requests: real.requests.length, files: readdirSync(home) }).toEqual({
    status: 0,
    requests: 1,
    files: ["work"],
  });
});

test("a key that is refused fails", async () => {
  const { url } = await standInJev({ apiKey: "the-right-one" });
  const env = { CLAUDE_CONFIG_DIR: scratchDirectory(), JEV_BASE_URL: url, JEV_API_KEY: "another" };
  expect((await inspectSetup(env)).at(-1)).toEqual({ level: "FAIL", text: expect.stringMatching(/not answer.*key/) });
});

test("a hook that says nothing and a server that crashes both fail", async () => {
  const { jev, home } = newUser();
  const copy = join(home, "plugin");
  for (const folder of ["dist", "hooks"])
    cpSync(join(projectRoot, "plugin", folder), join(copy, folder), { recursive: true });
  writeFileSync(join(copy, "dist/hook.cjs"), "");
  writeFileSync(join(copy, "dist/mcp.mjs"), 'throw new Error("broken")');
  const { status, stdout } = await jev(["doctor"], { program: join(copy, "dist/jev.mjs") });
  expect(status).toBe(1);
  expect(stdout).toMatch(
    /FAIL +a hard rule .*hook\.cjs: it logged nothing, not trip; mcp\.mjs: .*status 1: Error: broken/,
  );
});

test.each([
  ["v20.12.0", "2.1.145 (Claude Code)", ["ok", "ok"]],
  ["v20.9.0", "2.1.99 (Claude Code)", ["FAIL", "FAIL"]],
  ["v100.0.0", "2.10.0 (Claude Code)", ["ok", "ok"]],
])("Node %s and Claude Code %s give %j", async (node, claude, levels) => {
  const folder = scratchDirectory();
  for (const [name, version] of Object.entries({ node, claude })) {
    writeFileSync(join(folder, name), `#!/bin/sh\necho '${version}'`, { mode: 0o755 });
  }
  const findings = await inspectSetup({ CLAUDE_CONFIG_DIR: folder, PATH: folder });
  expect(findings.slice(0, 2).map(({ level }) => level)).toEqual(levels);
});

const plugin = { enabledPlugins: { "jev@jev-report": true } };
const SERVER = "plugin:jev:jev";
const installed = (path) => ({ hooks: { Stop: [{ hooks: [{ args: [path, "Stop", "--installed-by-jev-report"] }] }] } });
const failure = `${JSON.stringify({ decision: "error", error_kind: "auth" })}\n`;

test.each([
  [/is gone/, { "settings.json": installed("/nowhere/hook.mjs") }],
  [/other events/, { "settings.json": installed(process.execPath) }],
  [/registered twice/, { "settings.json": { ...plugin, ...installed(process.execPath) } }],
  [/disableAllHooks/, { "settings.json": { ...plugin, disableAllHooks: true } }],
  [/JEV_HOOKS_DISABLE/, { "settings.json": { ...plugin, env: { JEV_HOOKS_DISABLE: "1" } } }],
  [/gate \(JEV_GATE\) must be/, { "settings.json": { env: { JEV_GATE: "strikt" } } }],
  [/not valid JSON/, { "settings.json": "{" }],
  [
    /jev@jevwire is also named/,
    { "settings.json": { enabledPlugins: { ...plugin.enabledPlugins, "jev@jevwire": true } } },
  ],
  [
    /switched off/,
    { "settings.json": plugin, ".claude.json": { projects: { [process.cwd()]: { disabledMcpServers: [SERVER] } } } },
  ],
  [
    /excludes/,
    { "settings.json": plugin, "admin/managed-settings.json": { allowedMcpServers: [{ serverName: "wiki" }] } },
  ],
  [
    /excludes/,
    { "settings.json": plugin, "admin/managed-settings.d/a.json": { deniedMcpServers: [{ serverName: SERVER }] } },
  ],
  [/no other servers/, { "settings.json": plugin, "admin/managed-mcp.json": {} }],
  [
    /allowManagedHooksOnly/,
    { "settings.json": plugin, "admin/managed-settings.json": { allowManagedHooksOnly: true } },
  ],
  [/no node is on PATH/, { "settings.json": plugin }],
  [/nothing can be logged/, { jev: "a file" }],
  [/last 3 checks failed \(auth\)/, { "plugins/data/jev-market/decisions.jsonl": failure.repeat(3) }],
  [
    /reconnect/,
    { "settings.json": plugin, "mcp-needs-auth-cache.json": { "plugin:jev:jev": { timestamp: Date.now() } } },
  ],
])("a dead set-up fails with %s", async (message, files) => {
  const config = scratchDirectory();
  const asText = ([name, content]) => [name, typeof content === "string" ? content : JSON.stringify(content)];
  writeFiles(config, Object.fromEntries(Object.entries(files).map(asText)));
  const env = { CLAUDE_CONFIG_DIR: config, CLAUDE_CODE_MANAGED_SETTINGS_PATH: join(config, "admin"), PATH: config };
  expect(await inspectSetup(env)).toContainEqual({
    level: "FAIL",
    text: expect.stringMatching(message),
  });
});
