import { existsSync } from "node:fs";
import { join } from "node:path";
import { isObject } from "../../json.ts";
import { claudeConfigDirectory } from "../../log/data-directory.ts";
import { readClaudeFile } from "./settings-file.ts";

const OWN_ID = "jev@jev-report";

/** jevwire's plugin is named jev too, and ours may come from a marketplace of any name. So its files decide. */
export function isOwnPlugin(id: string, env: NodeJS.ProcessEnv): boolean {
  if (id === OWN_ID) return true;
  const { plugins } = readClaudeFile(join(claudeConfigDirectory(env), "plugins", "installed_plugins.json"));
  const installs = isObject(plugins) ? [plugins[id]].flat().filter(isObject) : [];
  return installs.some(({ installPath }) => existsSync(join(String(installPath), "dist", "report.mjs")));
}
