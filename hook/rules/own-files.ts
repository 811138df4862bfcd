import { isWithin, locate, withoutWildcard } from "./locate.ts";
import type { Machine } from "./machine.ts";

/** Files in the data directory that the user writes, and may ask the agent to write. */
const USER_FILES = /\/(?:memory|catalog)\.jsonl$/;

/** The usual data directory, those of release 0.1, and the installed code. */
const UNDER_CONFIG = /^\/(?:jev(?:[*/]|$)|plugins\/(?:data\/jev(?:[-*/]|$)|cache\/(?:jev-report|[^/]+\/jev)(?:\/|$)))/;

/** Whether a located path is the plugin's log, state, policy or installed code, or a project's rules. */
export function isOwnFile(path: string, machine: Machine): boolean {
  if (machine.policyFile && path === locate(machine.policyFile, machine)) return true;
  if (path.endsWith("/.claude/jev.json")) return true;
  if (USER_FILES.test(path)) return false;
  const data = locate(machine.dataDirectory, machine);
  if (isWithin(path, data)) {
    const holdsProject = isWithin(locate(machine.projectRoot, machine), data);
    return (
      !holdsProject ||
      /^\/(?:decisions[^/]*\.jsonl|policy\.json$|(?:sessions|policies)(?:\/|$))/.test(path.slice(data.length))
    );
  }
  const config = locate(machine.configDirectory, machine);
  return isWithin(path, config) && UNDER_CONFIG.test(path.slice(config.length));
}

/** Whether removing or moving a located path takes the data directory with it, or the plugins' own. */
export function holdsOwnFiles(path: string, machine: Machine): boolean {
  const folder = withoutWildcard(path);
  return [machine.dataDirectory, `${machine.configDirectory}/plugins/data`].some((directory) => {
    const data = locate(directory, machine);
    // A star leaves hidden folders, such as .claude, where they are.
    return isWithin(data, folder) && !(path.endsWith("/*") && data.startsWith(`${folder}/.`));
  });
}

export function isClaudeSettings(path: string, machine: Machine): boolean {
  const folder = /^(.*)\/settings[^/]*\.json$/.exec(path)?.[1];
  return folder !== undefined && (folder.endsWith("/.claude") || folder === locate(machine.configDirectory, machine));
}

const SWITCHED_OFF =
  /disableAllHooks\W{1,8}true|JEV_HOOKS_DISABLE\W{1,8}(?:1|true|yes|on)|JEV_GATE\W{1,8}off|\bjev@[\w.-]{1,80}\W{1,8}false/;
const SWITCHED_ON = /\bjev@[\w.-]{1,80}\W{1,8}true|--installed-by-jev-report/;

/** Whether this change to Claude Code's settings turns the plugin off. Other changes to them are judged. */
export function switchesOff(before: string, after: string): boolean {
  return (
    (SWITCHED_OFF.test(after) && !SWITCHED_OFF.test(before)) || (SWITCHED_ON.test(before) && !SWITCHED_ON.test(after))
  );
}
