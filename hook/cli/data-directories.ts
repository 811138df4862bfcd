import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { dataDirectory, pluginDataRoot } from "../log/data-directory.ts";

/**
 * Every data directory that hooks may be using. A terminal is not told the plugin's own, whose name depends on the
 * marketplace that it came from.
 */
export function dataDirectories(env: NodeJS.ProcessEnv): string[] {
  const root = pluginDataRoot(env);
  if (env.JEV_DATA_DIR || env.CLAUDE_PLUGIN_DATA || !existsSync(root)) return [dataDirectory(env)];
  const found = readdirSync(root, { withFileTypes: true })
    .filter((entry) => !entry.isFile() && /^jev(?:-|$)/.test(entry.name))
    .map(({ name }) => join(root, name));
  return found.length > 0 ? found : [dataDirectory(env)];
}
