import { existsSync, readdirSync, realpathSync, statSync } from "node:fs";
import { join } from "node:path";
import { claudeConfigDirectory, dataDirectory } from "./data-directory.ts";

/** Every directory on this machine that may hold the hooks' data, with the one in use last. It need not exist yet. */
export function dataDirectories(env: NodeJS.ProcessEnv): string[] {
  return [...formerDirectories(env), dataDirectory(env)];
}

/**
 * The folders that Claude Code gives a plugin named jev, one for each marketplace, and deletes with it. Release 0.1
 * writes there, and so does jevwire. `JEV_DATA_DIR` names the only directory to use.
 */
export function formerDirectories(env: NodeJS.ProcessEnv): string[] {
  if (env.JEV_DATA_DIR) return [];
  const root = join(claudeConfigDirectory(env), "plugins", "data");
  const inUse = isDirectory(dataDirectory(env)) && realpathSync(dataDirectory(env));
  return namesIn(root)
    .filter((name) => /^jev(?:-|$)/.test(name))
    .map((name) => join(root, name))
    .filter((path) => isDirectory(path) && realpathSync(path) !== inUse);
}

export function isDirectory(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

export function namesIn(directory: string): string[] {
  return isDirectory(directory) ? readdirSync(directory).sort() : [];
}
