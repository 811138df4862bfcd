import { existsSync } from "node:fs";
import { join } from "node:path";
import { isObject } from "../../json.ts";
import { claudeConfigDirectory } from "../../log/data-directory.ts";
import { repositoryValues } from "../../options/repository-env.ts";
import { installedBundle } from "./hook-entries.ts";
import {
  readClaudeFile,
  readManagedSettings,
  readSettingsFile,
  type SettingsFile,
  settingsPaths,
} from "./settings-file.ts";

const OWN_ID = "jev@jev-report";

/** How Claude Code, started in the current directory, would come to run the hooks. */
export interface Setup {
  files: SettingsFile[];
  managed: SettingsFile[];
  /** An enabled one if there is any, by its id, such as `jev@jev-report`. */
  plugin?: { id: string; enabled: boolean };
  /** The id of an enabled plugin that is named jev and is not ours. */
  namesake?: string;
  installs: { file: SettingsFile; bundle: string }[];
  /** The variables that the settings give to hooks, without a repository's that the hooks ignore. */
  env: NodeJS.ProcessEnv;
}

/** Throws when a settings file is malformed. */
export function readSetup(env: NodeJS.ProcessEnv): Setup {
  const files = [...new Set(Object.values(settingsPaths(env)))].map(readSettingsFile);
  const managed = readManagedSettings(env);
  const choices = [...files, ...managed].map(({ settings }) => settings.enabledPlugins).filter(isObject);
  const named = Object.entries(Object.assign({}, ...choices))
    .filter(([id]) => id.startsWith("jev@"))
    .map(([id, enabled]) => ({ id, enabled: Boolean(enabled) }));
  const plugins = named.filter(({ id }) => isOwnPlugin(id, env));
  const ignored = repositoryValues(env);
  const variables = files.flatMap(({ path, settings }) =>
    Object.entries(isObject(settings.env) ? settings.env : {}).filter(
      ([variable]) => !ignored.some(({ file, name }) => file === path && name === variable),
    ),
  );
  return {
    files,
    managed,
    namesake: named.find((plugin) => plugin.enabled && !plugins.includes(plugin))?.id,
    plugin: plugins.find(({ enabled }) => enabled) ?? plugins[0],
    installs: files.flatMap((file) => {
      const bundle = installedBundle(file);
      return bundle ? [{ file, bundle }] : [];
    }),
    env: Object.fromEntries(variables.map(([name, value]) => [name, String(value)])),
  };
}

/** jevwire's plugin is named jev too, and ours may come from a marketplace of any name. So its files decide. */
function isOwnPlugin(id: string, env: NodeJS.ProcessEnv): boolean {
  if (id === OWN_ID) return true;
  const { plugins } = readClaudeFile(join(claudeConfigDirectory(env), "plugins", "installed_plugins.json"));
  const installs = isObject(plugins) ? [plugins[id]].flat().filter(isObject) : [];
  return installs.some(({ installPath }) => existsSync(join(String(installPath), "dist", "report.mjs")));
}
