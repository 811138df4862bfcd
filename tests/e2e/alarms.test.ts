import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { inspectAlarms } from "../../hook/cli/doctor/inspect-alarms.ts";
import { bash, claudeCode, subagent } from "../support/claude-code.ts";
import { projectRoot, scratchDirectory } from "../support/paths.ts";
import { writeFiles } from "../support/project-files.ts";
import { FIREWALL_PAGE } from "../support/stand-in-jev.ts";

const TURN = ["List the files", [bash("ls"), "Listed."]];
const SERVER_IS_GONE = [expect.stringMatching(/server is not answering.*\/mcp/)];

const messagesOf = (run) => run.hooks.flatMap(({ output }) => /"systemMessage":"(.*?)"[,}]/.exec(output)?.[1] ?? []);

async function expectServerAlarm(claude) {
  const run = await claude.converse(TURN, TURN);
  expect(run.records).toEqual([]);
  expect(messagesOf(run)).toEqual(SERVER_IS_GONE);
  expect(inspectAlarms(join(claude.config, "jev")).map(({ text }) => text)).toEqual(SERVER_IS_GONE);
}

test("a sound session hears nothing, also after /clear", async () => {
  const claude = await claudeCode();
  expect(messagesOf(await claude.converse(TURN, TURN, ["/clear"], TURN))).toEqual([]);
});

test("a server that --strict-mcp-config leaves out is told once", async () => {
  await expectServerAlarm(await claudeCode({ args: ["--strict-mcp-config"] }));
});

test("a server that is switched off is told once", async () => {
  const claude = await claudeCode();
  const projects = { [claude.project]: { disabledMcpServers: ["plugin:jev:jev"] } };
  writeFiles(claude.config, { ".claude.json": JSON.stringify({ projects }) });
  await expectServerAlarm(claude);
});

test("a server that the allowed list excludes is told once", async () => {
  const claude = await claudeCode();
  writeFiles(claude.config, { "settings.json": '{"allowedMcpServers": [{"serverName": "wiki"}]}' });
  await expectServerAlarm(claude);
});

test("a server that another plugin named jev displaces is told once", async () => {
  const claude = await claudeCode({ plugin: false });
  const market = scratchDirectory();
  const plugins = [{ name: "jev", source: "./plugin" }];
  writeFiles(market, {
    ".claude-plugin/marketplace.json": JSON.stringify({ name: "other", owner: { name: "other" }, plugins }),
    "plugin/.claude-plugin/plugin.json": '{"name": "jev"}',
    "plugin/.mcp.json": JSON.stringify({ mcpServers: { jev: { command: "node", args: ["-e", ""] } } }),
  });
  const own = scratchDirectory();
  await claude.exec("cp", "-r", join(projectRoot, ".claude-plugin"), join(projectRoot, "plugin"), own);
  await claude.exec("rm", join(own, "plugin/package-lock.json"));
  for (const [folder, id] of [
    [own, "jev@jev-report"],
    [market, "jev@other"],
  ]) {
    await claude.cli("plugin", "marketplace", "add", folder);
    expect((await claude.cli("plugin", "install", id)).status).toBe(0);
  }
  await expectServerAlarm(claude);
});

test("a server that dies in mid-turn and stays dead is told at the end of that turn", async () => {
  const folder = scratchDirectory();
  const [preload, pidFile] = [join(folder, "start-once.cjs"), join(folder, "pid")];
  const startOnce = `require("fs").writeFileSync(${JSON.stringify(pidFile)}, String(process.pid), { flag: "wx" })`;
  writeFileSync(preload, `if (process.argv[1]?.endsWith("mcp.mjs")) ${startOnce};`);
  const claude = await claudeCode({ env: { NODE_OPTIONS: `--require ${preload}` } });
  const die = () => process.kill(Number(readFileSync(pidFile, "utf8"))) && "Done.";
  expect(messagesOf(await claude.run("List the files", [bash("ls"), die]))).toEqual(SERVER_IS_GONE);
});

test("a call that the firewall refuses is told to Claude and the user, also from a subagent", async () => {
  const claude = await claudeCode({
    jev: { failure: FIREWALL_PAGE },
    options: { stop_check: "false", failure_notice: "false" },
  });
  const run = await claude.run("Run both", [
    bash("./one"),
    subagent("Run the second", [bash("./two"), "Ran."]),
    "Ran.",
  ]);
  expect(run.modelSaw.match(/This Bash call went unchecked/g)).toHaveLength(2);
  expect(messagesOf(run)).toEqual(Array(2).fill(expect.stringContaining("Bash call went unchecked")));
});

test("an outage is told once, and Claude hears nothing of it", async () => {
  const claude = await claudeCode({ jev: { failure: "reset" } });
  const run = await claude.converse(["Run it", [bash("./one"), "Ran."]], ["Again", [bash("./two"), "Ran."]]);
  expect(messagesOf(run)).toEqual([expect.stringContaining("Jev is not answering")]);
  expect(run.modelSaw).not.toContain("not answering");
});
