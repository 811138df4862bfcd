import { homedir } from "node:os";
import { join } from "node:path";

export const LOG_FILE = "decisions.jsonl";

/** Where Claude Code keeps its settings and plugins. An empty variable is an unset one. */
export function claudeConfigDirectory(env: NodeJS.ProcessEnv): string {
  return env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude");
}

/** Not the folder that Claude Code gives the plugin, because uninstalling deletes that. */
export function dataDirectory(env: NodeJS.ProcessEnv): string {
  return env.JEV_DATA_DIR || join(claudeConfigDirectory(env), "jev");
}

/** Where the filter saves whole results. Claude is told the path, so it is spelled alike on every system. */
export function originalsDirectory(data: string): string {
  return `${data}/originals`;
}
