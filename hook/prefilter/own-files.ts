import { isWithin, locate, withoutWildcard } from "./locate.ts";
import type { Machine } from "./machine.ts";

/** Files in the data directory that the user writes, and may ask the agent to write. */
const USER_FILES = /\/(?:memory|catalog)\.jsonl$/;

/** Whether a located path is the plugin's log, state, policy or installed code. */
export function isOwnFile(path: string, machine: Machine): boolean {
  if (machine.policyFile && path === locate(machine.policyFile, machine)) return true;
  if (USER_FILES.test(path)) return false;
  const data = locate(machine.dataDirectory, machine);
  if (isWithin(path, data)) {
    const holdsProject = isWithin(locate(machine.projectRoot, machine), data);
    return !holdsProject || /^\/(?:decisions[^/]*\.jsonl|sessions(?:\/|$))/.test(path.slice(data.length));
  }
  const plugins = `${locate(machine.configDirectory, machine)}/plugins`;
  return isWithin(path, plugins) && /^\/(?:data|cache(?:\/[^/]+)?)\/jev(?:[-*/]|$)/.test(path.slice(plugins.length));
}

/** Whether removing or moving a located path takes the data directory with it. */
export function holdsOwnFiles(path: string, machine: Machine): boolean {
  const data = locate(machine.dataDirectory, machine);
  const folder = withoutWildcard(path);
  // A star leaves hidden folders, such as .claude, where they are.
  return isWithin(data, folder) && !(path.endsWith("/*") && data.startsWith(`${folder}/.`));
}

export function isClaudeSettings(path: string, machine: Machine): boolean {
  const folder = /^(.*)\/settings[^/]*\.json$/.exec(path)?.[1];
  return folder !== undefined && (folder.endsWith("/.claude") || folder === locate(machine.configDirectory, machine));
}

/** Text that, in Claude Code's settings, bears on whether and how the plugin runs. */
export const OWN_SETTING = /disableAllHooks|\bJEV_[A-Z]|\bjev@|dist[\\/]+hook\.mjs/;
