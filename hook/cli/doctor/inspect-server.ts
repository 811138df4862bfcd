import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { join, sep } from "node:path";
import type { Setup } from "../../claude-code/settings/read-setup.ts";
import { readClaudeFile, type SettingsFile } from "../../claude-code/settings/settings-file.ts";
import { isObject } from "../../json.ts";
import { claudeConfigDirectory } from "../../log/data-directory.ts";
import { type Finding, fail } from "./finding.ts";

const SERVER = "plugin:jev:jev";
/** How long Claude Code leaves a server alone after it failed to start. */
const SHUNNED_MS = 15 * 60_000;
const INSTEAD = "Ask your administrator, or use jev install in place of the plugin.";

/** What keeps Claude Code from running the enabled plugin's server, and so all of its checks. */
export function inspectServer({ files, managed, namesake }: Setup, env: NodeJS.ProcessEnv): Finding[] {
  const excluding = [...managed, ...files].find(excludesServer);
  const exclusive = managed.map(({ path }) => join(path, "..", "managed-mcp.json")).find(existsSync);
  return [
    namesake && `${namesake} is also named jev, and can take the place of the plugin's server. Disable one of the two.`,
    isSwitchedOff(env) && `the plugin's server is switched off for this project. Type /mcp, and enable ${SERVER}.`,
    excluding && `${excluding.path} excludes the plugin's server. ${INSTEAD}`,
    exclusive && `${exclusive} allows no other servers, the plugin's included. ${INSTEAD}`,
    isShunned(env) &&
      `the plugin's server failed to start, so Claude Code skips it for now. Type: /mcp reconnect ${SERVER}`,
  ].flatMap((text) => (text ? fail(text) : []));
}

function isSwitchedOff(env: NodeJS.ProcessEnv): boolean {
  const { projects } = readClaudeFile(join(env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"));
  const here = `${process.cwd()}${sep}`;
  const nearest = Object.entries(isObject(projects) ? projects : {})
    .filter(([folder]) => here.startsWith(join(folder, sep)))
    .sort(([a], [b]) => b.length - a.length)[0]?.[1];
  return isObject(nearest) && [nearest.disabledMcpServers].flat().includes(SERVER);
}

function excludesServer({ settings: { allowedMcpServers, deniedMcpServers } }: SettingsFile): boolean {
  const namesIt = (entry: unknown): boolean =>
    isObject(entry) && (entry.serverName === SERVER || String(entry.serverCommand).endsWith("mcp.mjs"));
  return (
    (Array.isArray(allowedMcpServers) && !allowedMcpServers.some(namesIt)) || [deniedMcpServers].flat().some(namesIt)
  );
}

function isShunned(env: NodeJS.ProcessEnv): boolean {
  return Object.entries(readClaudeFile(join(claudeConfigDirectory(env), "mcp-needs-auth-cache.json"))).some(
    ([name, failure]) =>
      name.startsWith(SERVER) && isObject(failure) && Date.now() - Number(failure.timestamp) < SHUNNED_MS,
  );
}
